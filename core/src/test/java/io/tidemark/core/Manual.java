package io.tidemark.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** The Java blocks of the manual. Each is imports followed by statements. */
public final class Manual {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*;$");

  private Manual() {}

  /** Takes the page's path from the root of the project. */
  public static List<String> examples(String page) throws IOException {
    String text = Files.readString(Path.of("..", page));
    List<String> blocks = BLOCK.matcher(text).results().map(match -> match.group(1)).toList();
    assertThat(blocks).as(page).isNotEmpty();
    return blocks;
  }

  public static void compile(String block, String classPath, Path folder) throws IOException {
    StringBuilder source = new StringBuilder();
    IMPORT.matcher(block).results().forEach(line -> source.append(line.group()).append('\n'));
    source.append("public class Example { public static void run() throws Exception {\n");
    source.append(IMPORT.matcher(block).replaceAll("")).append("}}\n");
    Path file = Files.writeString(folder.resolve("Example.java"), source);
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, file.toString());
    assertThat(status).as("%s", messages).isZero();
  }

  /** Compiles it, and runs it with assertions on. */
  public static void run(String block, String classPath, Path folder) throws Exception {
    compile(block, classPath, folder);
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Manual.class.getClassLoader())) {
      loader.setClassAssertionStatus("Example", true);
      loader.loadClass("Example").getMethod("run").invoke(null);
    }
  }
}
