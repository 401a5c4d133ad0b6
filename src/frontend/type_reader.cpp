#include "frontend/type_reader.h"

#include "frontend/literals.h"
#include "ir/limits.h"

#include <llvm/Support/SaveAndRestore.h>

namespace brownout::frontend {
namespace {

bool isStar(const Grammar::TypeSuffixContext* suffix) {
  return suffix->start->getType() == Grammar::Star;
}

} // namespace

const ir::Type* TypeReader::read(const Grammar::TypeContext* type, size_t suffixes) {
  const llvm::SaveAndRestore nested(depth_, depth_ + 1);
  if (depth_ > ir::limits::nesting + 1)
    fail(at(type), "this type is nested deeper than the limit of {} levels", ir::limits::nesting);

  // What a typed pointer points to is not read: it may be the struct that is being defined.
  size_t next = suffixes;
  while (next > 0 && !isStar(type->suffixes[next - 1]))
    --next;
  return locating(at(type), [&] {
    const ir::Type* result =
        next == 0 ? readBase(type) : pointer(next > 1 ? type->suffixes[next - 2]->space : nullptr);
    for (; next < suffixes; ++next) {
      const Grammar::TypeSuffixContext* suffix = type->suffixes[next];
      if (suffix->space && !result->isPointer())
        fail(at(suffix), "only a pointer has an address space");
      result = suffix->space
                   ? pointer(suffix->space)
                   : types_.function(result, readAll(suffix->parameters), suffix->variadic != nullptr);
    }
    return result;
  });
}

const ir::Type* TypeReader::pointee(const Grammar::TypeContext* type) {
  const size_t count = type->suffixes.size();
  if (count == 0 || !isStar(type->suffixes.back()))
    return nullptr;
  return read(type, count > 1 && type->suffixes[count - 2]->space ? count - 2 : count - 1);
}

const ir::Type* TypeReader::pointer(const Grammar::AddressSpaceContext* space) {
  if (!space)
    return types_.pointer();
  const auto number = static_cast<uint32_t>(decodeUnsigned(textOf(space->number), (1U << 24) - 1));
  return locating(at(space), [&] { return types_.pointer(number); });
}

std::vector<const ir::Type*> TypeReader::readAll(const std::vector<Grammar::TypeContext*>& types) {
  std::vector<const ir::Type*> result;
  result.reserve(types.size());
  for (const Grammar::TypeContext* type : types)
    result.push_back(read(type));
  return result;
}

const ir::Type* TypeReader::readBase(const Grammar::TypeContext* type) {
  const std::string_view word = textOf(type->base);
  switch (type->base->getType()) {
  case Grammar::IntegerType:
    return types_.integer(std::min<uint64_t>(decodeUnsigned(word.substr(1)), UINT32_MAX));
  case Grammar::Pointer: return types_.pointer();
  case Grammar::Void: return types_.simple(ir::TypeKind::Void);
  case Grammar::LocalName: return named(word);
  case Grammar::OpenBracket: return types_.array(read(type->members[0]), decodeUnsigned(textOf(type->count)));
  case Grammar::OpenAngle:
    if (type->scalable)
      fail(at(type), "scalable vectors are not supported");
    return types_.vector(read(type->members[0]), decodeUnsigned(textOf(type->count)));
  case Grammar::OpenBrace: return types_.structure(readAll(type->members));
  case Grammar::OpenPacked: return types_.structure(readAll(type->members), true);
  default: return readSimple(word);
  }
}

const ir::Type* TypeReader::readSimple(std::string_view word) {
  using enum ir::TypeKind;
  for (const ir::TypeKind kind : {Double, Float, Metadata, X86Fp80, Half, Fp128, BFloat, Token})
    if (toString(*types_.simple(kind)) == word)
      return types_.simple(kind);
  // x86_mmx, which LLVM now reads this way too.
  return types_.vector(types_.integer(64), 1);
}

const ir::Type* TypeReader::named(std::string_view name) {
  const std::string decoded = decodeName(name);
  const auto [entry, isNew] = named_.try_emplace(decoded);
  const ir::Type*& type = entry->second;
  if (!isNew && !type)
    fail(at(name), "{} contains itself", excerpt(name));
  if (isNew) {
    const auto definition = scope_.outline.types.find(decoded);
    if (definition == scope_.outline.types.end())
      failUndefined(name);
    scope_.side.open(definition->second);
    type = define(decoded, scope_.side.parse().typeDefinition()->body);
  }
  return type;
}

const ir::Type* TypeReader::define(const std::string& name, const Grammar::TypeContext* body) {
  if (!body)
    return types_.opaqueStructure(name);
  const size_t base = body->base->getType();
  if (body->suffixes.empty() && (base == Grammar::OpenBrace || base == Grammar::OpenPacked))
    return locating(at(body), [&] {
      return types_.namedStructure(name, readAll(body->members), base == Grammar::OpenPacked);
    });
  // Any other name is only an abbreviation, and a chain of them could double in length at each step.
  const ir::Type* type = read(body);
  if (toString(*type).size() > ir::limits::typeAliasCharacters)
    fail(at(body), "this type is longer than the limit of {} characters for a name that is not a struct's",
         ir::limits::typeAliasCharacters);
  return type;
}

} // namespace brownout::frontend
