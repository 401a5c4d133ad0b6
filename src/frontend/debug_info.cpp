#include "frontend/debug_info.h"

#include "frontend/literals.h"
#include "ir/limits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace brownout::frontend {

namespace {

using Kind = ir::SourceType::Kind;

void checkDepth(uint32_t depth, std::string_view reference) {
  if (depth > ir::limits::debugNesting)
    fail(at(reference),
         "this debug information contains itself, or is nested deeper than the limit of {} levels",
         ir::limits::debugNesting);
}

} // namespace

std::string_view DebugInfo::Node::operator[](std::string_view name) const {
  for (const auto& [label, content] : fields)
    if (label == name)
      return content;
  return {};
}

uint64_t DebugInfo::Node::number(std::string_view name) const {
  // A size that is not a literal is known only at run time.
  uint64_t value = 0;
  return llvm::to_integer((*this)[name], value, 10) ? value : 0;
}

std::string_view DebugInfo::bodyOf(std::string_view reference) const {
  if (!reference.starts_with('!') || reference.starts_with("!\""))
    return {};
  return llvm::all_of(reference.substr(1), llvm::isDigit) ? scope_.outline.metadataBody(reference)
                                                          : reference;
}

DebugInfo::Node DebugInfo::parse(std::string_view body) {
  if (!body.data())
    return {};
  scope_.side.open(body);
  const Grammar::MetadataNodeContext* tree = scope_.side.parse().metadataBody()->node;
  Node result{.kind = textOf(tree->kind)};
  result.fields.reserve(tree->fields.size());
  for (const Grammar::MetadataFieldContext* field : tree->fields) {
    const std::string_view label = field->name ? textOf(field->name) : ":";
    result.fields.emplace_back(label.substr(0, label.size() - 1), textOf(field->content));
  }
  scope_.side.dropTrees();
  return result;
}

const DebugInfo::Node& DebugInfo::node(std::string_view reference) {
  const std::string_view body = bodyOf(reference);
  const auto [entry, isNew] = nodes_.try_emplace(at(body));
  if (isNew)
    entry->second = parse(body);
  return entry->second;
}

template <typename Value, typename Read>
Value DebugInfo::once(llvm::DenseMap<Position, Value>& known, std::string_view reference, Read read) {
  const std::string_view body = bodyOf(reference);
  if (const auto found = known.find(at(body)); found != known.end())
    return found->second;
  const llvm::SaveAndRestore nested(depth_, depth_ + 1);
  checkDepth(depth_, reference);
  const Value value = read(body);
  return known[at(body)] = value;
}

std::string_view DebugInfo::keepString(std::string_view literal) {
  const auto [entry, isNew] = strings_.try_emplace(at(literal));
  if (isNew)
    entry->second = scope_.module.keep(decodeString(literal));
  return entry->second;
}

ir::LocationId DebugInfo::add(const ir::Location& location) {
  scope_.module.locations.push_back(location);
  return static_cast<ir::LocationId>(scope_.module.locations.size() - 1);
}

ir::Location DebugInfo::placeOf(std::string_view reference) {
  if (!bodyOf(reference).data())
    return {};
  return once(places_, reference, [&](std::string_view /*body*/) {
    const Node& description = node(reference);
    const bool isFunction = description.kind == "!DISubprogram";
    ir::Location place = isFunction ? ir::Location{} : placeOf(description["scope"]);
    if (isFunction)
      place.function = keepString(description["name"]);
    if (const Node& file = node(description["file"]); !file.kind.empty()) {
      place.file = keepString(file["filename"]);
      place.directory = keepString(file["directory"]);
    }
    return place;
  });
}

ir::LocationId DebugInfo::location(std::string_view reference) {
  if (!bodyOf(reference).data())
    return ir::none;
  return once(locations_, reference, [&](std::string_view body) {
    // Locations are most of the nodes and each is read once, so they are not kept.
    const Node description = parse(body);
    ir::Location place = placeOf(description["scope"]);
    place.line = description.number("line");
    place.column = description.number("column");
    place.inlinedAt = location(description["inlinedAt"]);
    return add(place);
  });
}

ir::LocationId DebugInfo::declaration(std::string_view reference) {
  ir::Location place = placeOf(reference);
  place.line = node(reference).number("line");
  return add(place);
}

ir::SourceVariable DebugInfo::globalVariable(std::string_view reference) {
  const Node& description = node(reference);
  return variable(description["var"], operations(description["expr"]).empty());
}

ir::SourceVariable DebugInfo::variable(std::string_view reference, bool isWhole) {
  const Node& description = node(reference);
  return {.name = decodeString(description["name"]),
          .type = isWhole ? type(description["type"]) : nullptr,
          .declared = declaration(reference)};
}

bool DebugInfo::liesOutside(std::string_view tuple, std::string_view function) {
  const std::vector<ir::Location>& locations = scope_.module.locations;
  return llvm::any_of(node(tuple).fields, [&](const auto& field) {
    if (node(field.second).kind != "!DILocation")
      return false;
    ir::LocationId outermost = location(field.second);
    while (locations[outermost].inlinedAt != ir::none)
      outermost = locations[outermost].inlinedAt;
    return locations[outermost].function != function;
  });
}

std::vector<std::string_view> DebugInfo::operations(std::string_view reference) {
  std::vector<std::string_view> result;
  if (reference != "!DIExpression()")
    for (const auto& [label, content] : parse(bodyOf(reference)).fields)
      result.push_back(content);
  return result;
}

const ir::SourceType* DebugInfo::add(ir::SourceType type) {
  uint32_t depth = typeDepths_.lookup(type.element);
  for (const ir::SourceType::Field& field : type.fields)
    depth = std::max(depth, typeDepths_.lookup(field.type));
  const ir::SourceType* added = &scope_.module.sourceTypes.emplace_back(std::move(type));
  typeDepths_[added] = depth + 1;
  return added;
}

const ir::SourceType* DebugInfo::type(std::string_view reference) {
  if (!bodyOf(reference).data())
    return nullptr;
  const ir::SourceType* result =
      once(types_, reference, [&](std::string_view /*body*/) { return readType(node(reference)); });
  // Reading did not recurse through the types it already knew, but those who use this one will.
  checkDepth(typeDepths_.lookup(result), reference);
  return result;
}

const ir::SourceType* DebugInfo::readType(const Node& description) {
  const std::string_view tag = description["tag"];
  if (description.kind == "!DIBasicType")
    return readBasicType(description);
  if (tag == "DW_TAG_pointer_type" || tag.ends_with("reference_type"))
    return add({.kind = Kind::Pointer, .size = scope_.module.types.pointerBits() / 8});
  if (tag == "DW_TAG_array_type")
    return readArray(description);
  if (tag == "DW_TAG_structure_type" || tag == "DW_TAG_class_type")
    return readRecord(description, Kind::Struct);
  if (tag == "DW_TAG_union_type")
    return readRecord(description, Kind::Union);
  // A typedef, a qualifier or an enumeration.
  const ir::SourceType* base = type(description["baseType"]);
  return base || tag != "DW_TAG_enumeration_type" ? base : readBasicType(description);
}

const ir::SourceType* DebugInfo::readBasicType(const Node& description) {
  const std::string_view encoding = description["encoding"];
  const uint64_t size = llvm::divideCeil(description.number("size"), 8);
  if (encoding == "DW_ATE_complex_float")
    return add({.kind = Kind::Array, .size = size, .element = add({.kind = Kind::Float, .size = size / 2})});
  if (encoding == "DW_ATE_float")
    return add({.kind = Kind::Float, .size = size});
  return add({.kind = encoding.starts_with("DW_ATE_signed") ? Kind::Signed : Kind::Unsigned,
              .size = size,
              .isPlainChar = description["name"] == "\"char\""});
}

const ir::SourceType* DebugInfo::readArray(const Node& description) {
  const ir::SourceType* result = type(description["baseType"]);
  for (const auto& [label, range] : llvm::reverse(node(description["elements"]).fields))
    if (result)
      result = add({.kind = Kind::Array,
                    .size = llvm::SaturatingMultiply(result->size, node(range).number("count")),
                    .element = result});
  return result;
}

const ir::SourceType* DebugInfo::readRecord(const Node& description, Kind kind) {
  ir::SourceType record{.kind = kind, .size = description.number("size") / 8};
  for (const auto& [label, element] : node(description["elements"]).fields) {
    const Node& member = node(element);
    if (member["tag"] != "DW_TAG_member")
      continue;
    if (const ir::SourceType* memberType = type(member["baseType"]))
      record.fields.push_back(
          {decodeString(member["name"]), memberType, member.number("offset"), member.number("size")});
  }
  return add(std::move(record));
}

} // namespace brownout::frontend
