#include "frontend/outline.h"

#include "frontend/literals.h"
#include "ir/limits.h"

#include <LlvmIrLexer.h>
#include <llvm/ADT/SmallVector.h>

namespace brownout::frontend {
namespace {

using Lexer = grammar::LlvmIrLexer;

/// A parse tree takes about a hundred times the memory of its text.
constexpr ptrdiff_t longArrayCharacters = 4096;

uint64_t metadataNumber(std::string_view id) {
  return decodeUnsigned(id.substr(1), UINT32_MAX);
}

class Outliner {
public:
  Outliner(Outline& outline, Scanner& scanner, std::string_view file)
      : outline_(outline), scanner_(scanner), file_(file) {}

  void run() {
    Lexeme previous{};
    Lexeme beforePrevious{};
    std::string_view rest = file_;
    for (Lexeme token = scanner_.next(rest); token.type != Lexer::EOF; token = scanner_.next(rest)) {
      observe(token);
      noteDefinition(token, previous, beforePrevious);
      if (isInVariable_)
        noteLongArray(token, previous);
      beforePrevious = std::exchange(previous, token);
    }
    for (const std::string_view body : bodies_) {
      depth_ = 0;
      rest = body;
      for (Lexeme token = scanner_.next(rest); token.type != Lexer::EOF; token = scanner_.next(rest))
        observe(token);
      if (depth_ != 0 || body.data() == bodies_.back().data())
        outline_.suspectMetadata.push_back(body);
    }
  }

private:
  void observe(const Lexeme& token) {
    switch (token.type) {
    case Lexer::OpenPacked: ++depth_; [[fallthrough]];
    case Lexer::OpenParenthesis:
    case Lexer::OpenBracket:
    case Lexer::OpenBrace:
    case Lexer::OpenAngle:
    case Lexer::OpenTuple:
      if (++depth_ > ir::limits::nesting)
        fail(at(token.text), "brackets are nested deeper than the limit of {} levels", ir::limits::nesting);
      break;
    case Lexer::CloseParenthesis:
    case Lexer::CloseBracket:
    case Lexer::CloseBrace:
    case Lexer::CloseAngle: depth_ -= depth_ > 0 ? 1 : 0; break;
    case Lexer::MetadataId:
      if (std::string_view& use = outline_.metadata[metadataNumber(token.text)].firstUse; use.empty())
        use = token.text;
      break;
    case Lexer::Unknown: rejectStray(token.text);
    default: break;
    }
  }

  [[noreturn]] void rejectStray(std::string_view character) const {
    const std::string_view after(character.end(), file_.end());
    if (static_cast<unsigned char>(character[0]) < ' ')
      fail(at(character), "unexpected control character; IR text must be UTF-8, not UTF-16 or bitcode");
    const bool opensString = character == "\"" || after.starts_with('"');
    if (after.empty() || (opensString && after.find('\n') == std::string_view::npos) ||
        (character == "#" && after.find_first_of(" \n") == std::string_view::npos))
      fail(at(character), "the file ends early");
    if (opensString)
      fail(at(character), "this string has no closing quote on its line");
    fail(at(character), "unexpected '{}'", excerpt(character));
  }

  void noteDefinition(const Lexeme& token, const Lexeme& previous, const Lexeme& beforePrevious) {
    switch (token.type) {
    case Lexer::Equals:
      if (previous.type == Lexer::GlobalName)
        symbol_ = {.name = previous.text};
      break;
    case Lexer::Define:
    case Lexer::Declare:
      symbol_ = {.isDefinition = token.type == Lexer::Define};
      awaitsName_ = true;
      break;
    case Lexer::External: symbol_.isDefinition &= awaitsName_; break;
    case Lexer::Linkage:
      symbol_.isDefinition &= token.text != "extern_weak";
      symbol_.isLocal = token.text == "private" || token.text == "internal";
      break;
    case Lexer::GlobalName:
      // Metadata written in place may name other symbols before a declaration names its own.
      if (depth_ == 0 && std::exchange(awaitsName_, false)) {
        symbol_.name = token.text;
        addSymbol(ir::SymbolKind::Function);
      }
      break;
    case Lexer::Global:
    case Lexer::Constant:
      addSymbol(ir::SymbolKind::Variable);
      isInVariable_ = true;
      break;
    case Lexer::Alias: addSymbol(ir::SymbolKind::Alias); break;
    case Lexer::IndirectFunction: addSymbol(ir::SymbolKind::Function); break;
    case Lexer::Type:
      if (beforePrevious.type == Lexer::LocalName &&
          !outline_.types
               .try_emplace(decodeName(beforePrevious.text), beforePrevious.text.begin(), file_.end())
               .second)
        failDuplicate(beforePrevious.text);
      break;
    case Lexer::AttributeGroupId:
      if (previous.type == Lexer::Attributes)
        outline_.attributeGroups.push_back(token.text);
      break;
    case Lexer::MetadataDefinition: addMetadata(token.text); break;
    default: break;
    }
  }

  /// The parser has yet to see these tokens, so brackets need not match.
  void noteLongArray(const Lexeme& token, const Lexeme& previous) {
    switch (token.type) {
    case Lexer::OpenBracket: openArrays_.push_back(at(token.text)); break;
    case Lexer::Integer:
      // It starts a type.
      if (previous.type == Lexer::OpenBracket)
        openArrays_.back() = nullptr;
      break;
    case Lexer::CloseBracket:
      if (const Position open = openArrays_.empty() ? nullptr : openArrays_.pop_back_val();
          open && previous.type != Lexer::OpenBracket && at(token.text) - open > longArrayCharacters)
        outline_.longArrays[open] = at(token.text);
      break;
    case Lexer::Equals:
    case Lexer::Define:
    case Lexer::Declare:
    case Lexer::MetadataName:
      isInVariable_ = false;
      openArrays_.clear();
      break;
    default: break;
    }
  }

  void addSymbol(ir::SymbolKind kind) {
    symbol_.kind = kind;
    if (!symbol_.name.empty())
      outline_.symbols.push_back(std::exchange(symbol_, {}));
  }

  void addMetadata(std::string_view definition) {
    const std::string_view id = definition.substr(0, definition.find_first_of(" \t="));
    std::string_view& body = outline_.metadata[metadataNumber(id)].body;
    if (body.data())
      failDuplicate(id);
    body = bodies_.emplace_back(definition.substr(definition.find('=') + 1));
  }

  Outline& outline_;
  Scanner& scanner_;
  std::string_view file_;
  uint32_t depth_ = 0;
  Outline::Symbol symbol_;
  bool awaitsName_ = false;
  bool isInVariable_ = false;
  llvm::SmallVector<Position> openArrays_; ///< Null for a type.
  std::vector<std::string_view> bodies_;
};

} // namespace

Outline::Outline(Scanner& scanner, std::string_view text) {
  Outliner(*this, scanner, text).run();
}

std::string_view Outline::metadataBody(std::string_view id) const {
  const std::string_view body = metadata.lookup(metadataNumber(id)).body;
  if (!body.data())
    failUndefined(id);
  return body;
}

void Outline::checkMetadataUses() const {
  std::string_view first;
  for (const auto& [number, node] : metadata)
    if (!node.body.data() && (first.empty() || node.firstUse.data() < first.data()))
      first = node.firstUse;
  if (!first.empty())
    failUndefined(first);
}

void failUndefined(std::string_view name) {
  fail(at(name), "{} is not defined; it is misspelled, or the file ends early", excerpt(name));
}

void failDuplicate(std::string_view name) {
  fail(at(name), "{} is defined twice", excerpt(name));
}

} // namespace brownout::frontend
