#include "frontend/local_names.h"

#include "frontend/literals.h"
#include "ir/names.h"

namespace brownout::frontend {

LocalNames::Local& LocalNames::find(std::string_view name, Position where, bool isBlock) {
  // `%"x"` is `%x`, but `%"1"` is not `%1`.
  std::string decoded;
  if (name.starts_with('"')) {
    decoded = decodeString(name);
    if (decoded.empty() || decoded.find('\0') != std::string::npos)
      fail(where, "a name cannot be empty or hold a zero byte");
  }
  const auto [entry, isNew] = locals_.try_emplace(decoded.empty() || ir::isNumber(decoded) ? name : decoded);
  Local& local = entry->second;
  if (isNew) {
    local = {.isBlock = isBlock,
             .id = static_cast<uint32_t>(isBlock ? blocks_.size() : function_.values.size()),
             .firstUse = where};
    if (isBlock)
      blocks_.push_back(ir::none);
    else
      function_.values.emplace_back();
  }
  if (local.isBlock != isBlock)
    fail(where, "%{} is used both as a block and as a value", excerpt(name));
  return local;
}

LocalNames::Local& LocalNames::define(std::string_view name, Position where, bool isBlock,
                                      std::string& decoded) {
  if (name.empty()) {
    name = decoded = std::to_string(nextNumber_++);
  } else {
    decoded = decodeString(name);
    if (ir::isNumber(name)) {
      const uint64_t number = decodeUnsigned(name, UINT32_MAX);
      if (number < nextNumber_)
        fail(where, "%{} is out of order: the next number is %{}, as unnamed blocks and results take one too",
             number, nextNumber_);
      nextNumber_ = number + 1;
    }
  }
  Local& local = find(name, where, isBlock);
  if (std::exchange(local.isDefined, true))
    fail(where, "%{} is defined twice", excerpt(name));
  return local;
}

ir::ValueId LocalNames::useValue(std::string_view name) {
  return find(name, name.data() - 1, false).id;
}

ir::BlockId LocalNames::useBlock(std::string_view name) {
  return find(name, name.data() - 1, true).id;
}

ir::ValueId LocalNames::defineValue(std::string_view name, Position where, const ir::Type* type) {
  std::string decoded;
  const ir::ValueId id = define(name, where, false, decoded).id;
  function_.values[id] = {type, std::move(decoded)};
  return id;
}

void LocalNames::defineBlock(std::string_view name, Position where) {
  std::string decoded;
  const uint32_t standIn = define(name, where, true, decoded).id;
  blocks_[standIn] = static_cast<ir::BlockId>(function_.blocks.size());
  function_.blocks.push_back({.name = std::move(decoded)});
}

void LocalNames::finish() {
  const llvm::StringMapEntry<Local>* missing = nullptr;
  for (const auto& entry : locals_)
    if (!entry.second.isDefined && (!missing || entry.second.firstUse < missing->second.firstUse))
      missing = &entry;
  if (missing)
    fail(missing->second.firstUse, "%{} is not defined in this function", excerpt(missing->first()));
  for (ir::Block& block : function_.blocks)
    for (ir::Instruction& instruction : block.instructions)
      for (ir::BlockId& target : instruction.blocks)
        target = blocks_[target];
}

} // namespace brownout::frontend
