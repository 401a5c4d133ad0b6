// The generated parser, run on a piece of the text at a time so that trees stay small.
#pragma once

#include "frontend/diagnostic.h"
#include "frontend/outline.h"
#include "frontend/scanner.h"

#include <LlvmIrParser.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <string_view>

namespace brownout::frontend {

using Grammar = grammar::LlvmIrParser;

/// A token that views the text. Lines and columns are worked out only for a message.
class Token final : public antlr4::Token {
public:
  Token(Lexeme from, size_t index) : lexeme(from), index_(index) {}

  [[nodiscard]] size_t getType() const override { return lexeme.type; }
  [[nodiscard]] size_t getTokenIndex() const override { return index_; }
  [[nodiscard]] std::string getText() const override { return std::string(lexeme.text); }
  [[nodiscard]] std::string toString() const override { return getText(); }
  [[nodiscard]] size_t getChannel() const override { return DEFAULT_CHANNEL; }
  [[nodiscard]] size_t getLine() const override { return 0; }
  [[nodiscard]] size_t getCharPositionInLine() const override { return INVALID_INDEX; }
  [[nodiscard]] size_t getStartIndex() const override { return INVALID_INDEX; }
  [[nodiscard]] size_t getStopIndex() const override { return INVALID_INDEX; }
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  [[nodiscard]] antlr4::CharStream* getInputStream() const override { return nullptr; }

  Lexeme lexeme;

private:
  size_t index_;
};

inline std::string_view textOf(const antlr4::Token* token) {
  return static_cast<const Token*>(token)->lexeme.text;
}

inline std::string_view textBetween(const antlr4::Token* first, const antlr4::Token* last) {
  return {textOf(first).begin(), textOf(last).end()};
}

inline std::string_view textOf(const antlr4::ParserRuleContext* rule) {
  return textBetween(rule->start, rule->stop);
}

inline Position at(const antlr4::Token* token) {
  return textOf(token).data();
}

inline Position at(const antlr4::ParserRuleContext* rule) {
  return at(rule->start);
}

class Syntax {
public:
  /// `file` is the whole text, of which `open` takes parts.
  Syntax(Scanner& scanner, std::string_view file);
  ~Syntax();

  void open(std::string_view text);
  /// From now on these arrays have no elements in a tree, and are left to `parseElements`.
  void passOver(const LongArrays& arrays);
  /// Each rule of the parser reads on from the last and throws TextFault at a syntax error.
  Grammar& parse() { return *parser_; }
  /// The type of the next token.
  size_t peek();
  /// Parses a function from after its opening brace to its closing one, whose position it returns. Each tree
  /// lasts only while it is visited.
  Position parseBody(llvm::function_ref<void(const Grammar::StatementContext*)> visit);
  /// Parses an array from after its opening bracket, while `visit` returns true. Returns whether it reached
  /// the closing bracket. Each tree lasts only while it is visited.
  bool parseElements(llvm::function_ref<bool(const Grammar::TypedConstantContext*)> visit);
  /// Frees the trees and tokens parsed so far.
  void dropTrees();

private:
  class Tokens;
  class Strictness;
  std::unique_ptr<Tokens> tokens_;
  std::unique_ptr<Grammar> parser_;
};

} // namespace brownout::frontend
