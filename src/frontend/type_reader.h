#pragma once

#include "frontend/scope.h"

namespace brownout::frontend {

class TypeReader {
public:
  explicit TypeReader(Scope& scope) : scope_(scope), types_(scope.module.types) {}

  const ir::Type* read(const Grammar::TypeContext* type) { return read(type, type->suffixes.size()); }
  /// What a typed pointer points to; null for any other type.
  const ir::Type* pointee(const Grammar::TypeContext* type);
  /// `ptr` in the address space, which may be null.
  const ir::Type* pointer(const Grammar::AddressSpaceContext* space);
  /// Takes a `%name` token, and reads its definition if this is the first use.
  const ir::Type* named(std::string_view name);

private:
  const ir::Type* read(const Grammar::TypeContext* type, size_t suffixes);
  const ir::Type* readBase(const Grammar::TypeContext* type);
  const ir::Type* readSimple(std::string_view word);
  const ir::Type* define(const std::string& name, const Grammar::TypeContext* body);
  std::vector<const ir::Type*> readAll(const std::vector<Grammar::TypeContext*>& types);

  Scope& scope_;
  ir::TypeTable& types_;
  llvm::StringMap<const ir::Type*> named_; ///< Null while the definition is being read.
  uint32_t depth_ = 0;
};

} // namespace brownout::frontend
