package io.tidemark.connectors.binary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import java.io.IOException;
import java.util.List;

/** Makes JSON of Protobuf's messages, under the names that the schema gives their fields. */
record ProtobufJson(FileDescriptor file) implements PayloadSchema {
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
}
