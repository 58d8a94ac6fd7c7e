package io.tidemark.enginetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A snippet pasted into a static method, with its imports above the class, and compiled. */
final class PastedJava {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

  /** Shared, since it keeps the index of each jar. */
  private static final StandardJavaFileManager FILES =
      COMPILER.getStandardFileManager(null, null, UTF_8);

  private final URL classes;

  /**
   * @param parameters what the snippet assumes, with qualified types, which hide no missing import
   * @param result an expression for what it has made
   */
  PastedJava(String snippet, String parameters, String result, Path folder) throws IOException {
    Path out = Files.createTempDirectory(folder, "pasted");
    String source =
        "%s\npublic class Pasted {\npublic static Object run(%s) {\n%s\nreturn %s;\n}\n}\n"
            .formatted(lines(snippet, true), parameters, lines(snippet, false), result);
    Path file = Files.writeString(out.resolve("Pasted.java"), source);
    List<String> options =
        List.of("-proc:none", "-Xlint:unchecked,rawtypes,deprecation", "-Werror");
    StringWriter log = new StringWriter();
    boolean compiled =
        COMPILER.getTask(log, FILES, null, options, null, FILES.getJavaFileObjects(file)).call();
    assertThat(compiled).as("%s%n%s", log, source).isTrue();
    classes = out.toUri().toURL();
  }

  private static String lines(String snippet, boolean imports) {
    return snippet
        .lines()
        .filter(line -> line.startsWith("import ") == imports)
        .collect(joining("\n"));
  }

  URL classes() {
    return classes;
  }

  /** The loader stays open, since what the snippet has made may still load classes. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <T> T run(Object... arguments) throws ReflectiveOperationException {
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    ClassLoader loader = new URLClassLoader(new URL[] {classes}, outer);
    Method run =
        Arrays.stream(loader.loadClass("Pasted").getMethods())
            .filter(method -> method.getName().equals("run"))
            .findAny()
            .orElseThrow();
    // Flink looks there for the class of a lambda.
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return (T) run.invoke(null, arguments);
    } finally {
      Thread.currentThread().setContextClassLoader(outer);
    }
  }
}
