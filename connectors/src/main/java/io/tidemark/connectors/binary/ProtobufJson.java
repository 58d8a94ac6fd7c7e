package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.AnyProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.Message;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field.Label;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes JSON of Protobuf's messages, under the names that the schema gives their fields. */
record ProtobufJson(FileDescriptor file) implements PayloadSchema {
  private static final Pattern MAP = Pattern.compile("map<(.+), *(.+)>");
  private static final Pattern SCALAR =
      Pattern.compile("double|float|bool|string|bytes|([us]?int|s?fixed)(32|64)");
  private static final List<FileDescriptor> WELL_KNOWN =
      List.of(
          AnyProto.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  /** It would warn of each type that a registry has built in. Those are passed over. */
  private static final Logger LOG = Logger.getLogger(Descriptors.class.getName());

  @Override
  public JsonNode decode(byte[] bytes, int start) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(bytes, start, bytes.length - start);
    // The path to the message among the file's, where an empty one stands for the first.
    int steps = in.readSInt32();
    Descriptor type = file.getMessageTypes().get(steps == 0 ? 0 : in.readSInt32());
    for (int step = 1; step < steps; step++) {
      type = type.getNestedTypes().get(in.readSInt32());
    }
    return json(DynamicMessage.parseFrom(type, in));
  }

  private static JsonNode json(Message message) {
    Descriptor type = message.getDescriptorForType();
    List<FieldDescriptor> fields = type.getFields();
    if (type.getFullName().equals("google.protobuf.Timestamp")) {
      long millis = Math.multiplyExact((Long) message.getField(fields.get(0)), 1000);
      return Values.time(millis + (Integer) message.getField(fields.get(1)) / 1_000_000, 1, true);
    }
    if (type.getFile().getName().equals("google/protobuf/wrappers.proto")) {
      return json(message.getField(fields.get(0)));
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (FieldDescriptor field : fields) {
      boolean absent = field.hasPresence() && !message.hasField(field);
      JsonNode value = absent ? Values.NULL : json(message.getField(field));
      object.set(field.getName(), field.isMapField() ? byKey(value) : value);
    }
    return object;
  }

  private static JsonNode json(Object value) {
    if (value instanceof Message message) {
      return json(message);
    } else if (value instanceof List<?> list) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      list.forEach(each -> array.add(json(each)));
      return array;
    } else if (value instanceof ByteString bytes) {
      return Values.bytes(bytes.toByteArray());
    } else if (value instanceof Float number) {
      return Values.single(number);
    }
    return value instanceof Double number ? Values.floating(number) : Values.text(value);
  }

  private static JsonNode byKey(JsonNode entries) {
    ObjectNode map = JsonNodeFactory.instance.objectNode();
    entries.forEach(entry -> map.set(entry.path("key").asText(), entry.path("value")));
    return map;
  }

  /**
   * Turns the text of .proto files into descriptors, which protobuf-java cannot do by itself. The
   * last file counts, and may import those before it.
   */
  static ProtobufJson compile(List<String> texts) {
    LOG.setLevel(Level.OFF);
    List<FileDescriptor> known = new ArrayList<>(WELL_KNOWN);
    for (String text : texts) {
      ProtoFileElement parsed = ProtoParser.Companion.parse(Location.get("schema"), text);
      FileDescriptorProto.Builder file =
          FileDescriptorProto.newBuilder()
              .setName("" + known.size())
              .setPackage(Objects.requireNonNullElse(parsed.getPackageName(), ""))
              .setSyntax(parsed.getSyntax() == Syntax.PROTO_3 ? "proto3" : "proto2");
      DescriptorProto types = nested(parsed.getTypes()).build();
      file.addAllMessageType(types.getNestedTypeList()).addAllEnumType(types.getEnumTypeList());
      try {
        known.add(
            FileDescriptor.buildFrom(
                file.build(),
                known.toArray(FileDescriptor[]::new),
                /* allowUnknownDependencies= */ true));
      } catch (DescriptorValidationException e) {
        throw new IllegalArgumentException(e.getDescription(), e);
      }
    }
    return new ProtobufJson(known.get(known.size() - 1));
  }

  private static DescriptorProto.Builder nested(List<TypeElement> types) {
    DescriptorProto.Builder outer = DescriptorProto.newBuilder();
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        outer.addNestedType(message(message));
      } else if (type instanceof EnumElement values) {
        EnumDescriptorProto.Builder made = outer.addEnumTypeBuilder().setName(values.getName());
        values
            .getConstants()
            .forEach(
                each -> made.addValueBuilder().setName(each.getName()).setNumber(each.getTag()));
      }
    }
    return outer;
  }

  private static DescriptorProto.Builder message(MessageElement message) {
    DescriptorProto.Builder made = nested(message.getNestedTypes()).setName(message.getName());
    for (FieldElement field : message.getFields()) {
      if (field.getLabel() == Label.OPTIONAL) {
        oneOf(made, List.of(field)); // That is how a field gets presence in proto3.
      } else {
        add(made, field);
      }
    }
    message.getOneOfs().stream().map(OneOfElement::getFields).forEach(some -> oneOf(made, some));
    return made;
  }

  private static void oneOf(DescriptorProto.Builder message, List<FieldElement> fields) {
    int index = message.getOneofDeclCount();
    message.addOneofDeclBuilder().setName("_tidemark_oneof_" + index);
    fields.forEach(field -> add(message, field).setOneofIndex(index));
  }

  /** A map's entry comes after the nested messages, whose indexes a payload may name. */
  private static FieldDescriptorProto.Builder add(
      DescriptorProto.Builder message, FieldElement field) {
    Matcher map = MAP.matcher(field.getType());
    String type = field.getType();
    if (map.matches()) {
      type = "TidemarkEntry" + field.getTag();
      DescriptorProto.Builder entry = message.addNestedTypeBuilder().setName(type);
      entry.getOptionsBuilder().setMapEntry(true);
      add(entry, "key", 1, map.group(1));
      add(entry, "value", 2, map.group(2));
    }
    FieldDescriptorProto.Builder made = add(message, field.getName(), field.getTag(), type);
    return map.matches() || field.getLabel() == Label.REPEATED
        ? made.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED)
        : made;
  }

  private static FieldDescriptorProto.Builder add(
      DescriptorProto.Builder message, String name, int number, String type) {
    FieldDescriptorProto.Builder made = message.addFieldBuilder().setName(name).setNumber(number);
    return SCALAR.matcher(type).matches()
        ? made.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
        : made.setTypeName(type);
  }
}
