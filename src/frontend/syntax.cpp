#include "frontend/syntax.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace brownout::frontend {
namespace {

std::string_view describeRule(size_t rule) {
  switch (rule) {
  case Grammar::RuleEntity: return "a definition or declaration";
  case Grammar::RuleStatement: return "an instruction";
  case Grammar::RuleType: return "a type";
  case Grammar::RuleValue: return "a value";
  case Grammar::RuleConstant: return "a constant";
  case Grammar::RuleMetadata:
  case Grammar::RuleMetadataNode:
  case Grammar::RuleFieldValue: return "metadata";
  default: return "";
  }
}

std::string describeToken(const antlr4::dfa::Vocabulary& vocabulary, size_t type) {
  switch (type) {
  case Grammar::GlobalName: return "a name such as @name";
  case Grammar::LocalName: return "a name such as %name";
  case Grammar::Integer: return "an integer";
  case Grammar::String: return "a string";
  case Grammar::Predicate: return "a predicate";
  case Grammar::Ordering: return "an ordering";
  default: return std::string(vocabulary.getLiteralName(type));
  }
}

/// Empty unless there is a short way to say it.
std::string describeExpectation(antlr4::Parser& parser) {
  if (const std::string_view rule = describeRule(parser.getContext()->getRuleIndex()); !rule.empty())
    return std::string(rule);
  std::vector<std::string> choices;
  for (const ssize_t type : parser.getExpectedTokens().toList())
    choices.push_back(describeToken(parser.getVocabulary(), type));
  if (choices.size() > 4 || std::ranges::find(choices, "") != choices.end())
    return "";
  return fmt::format("{}", fmt::join(choices, " or "));
}

} // namespace

/// Holds only the tokens read since trees were last dropped.
class Syntax::Tokens final : public antlr4::TokenStream {
public:
  Tokens(Scanner& scanner, std::string_view file) : scanner_(scanner), file_(file) {}

  void open(std::string_view text) {
    rest_ = text;
    seek(size());
  }

  void passOver(const LongArrays& arrays) { longArrays_ = &arrays; }

  void dropConsumed() {
    for (; first_ + 1 < index_; ++first_)
      window_.pop_front();
  }

  /// The parser looks no further than it must, so after a syntax error this is the token that fits no rule.
  [[nodiscard]] const Token& furthest() const { return window_.back(); }
  [[nodiscard]] std::string_view file() const { return file_; }
  [[nodiscard]] Position endOfPrevious() const {
    return window_.size() > 1 ? window_[window_.size() - 2].lexeme.text.end() : file_.data();
  }

  Token* LT(ssize_t k) override {
    if (k == 1)
      return current_ ? current_ : current_ = fetch(index_);
    return k == -1 && previous_ ? previous_ : fetch(k < 0 ? index_ + k : index_ + k - 1);
  }
  size_t LA(ssize_t k) override { return LT(k)->getType(); }
  void consume() override {
    previous_ = LT(1);
    current_ = nullptr;
    ++index_;
  }
  void seek(size_t index) override {
    index_ = index;
    current_ = previous_ = nullptr;
  }
  size_t index() override { return index_; }
  size_t size() override { return first_ + window_.size(); }
  [[nodiscard]] Token* get(size_t index) const override {
    return const_cast<Token*>(&window_.at(index - first_));
  }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}

  // ANTLR's own messages need these, and are not used.
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*rule*/) override { return {}; }
  std::string getText(antlr4::Token* /*first*/, antlr4::Token* /*last*/) override { return {}; }

private:
  Token* fetch(size_t index) {
    if (index < first_ || index == INVALID_INDEX)
      return nullptr;
    while (size() <= index) {
      const Lexeme& lexeme = window_.emplace_back(scanner_.next(rest_), size()).lexeme;
      if (lexeme.type == Grammar::OpenBracket && longArrays_)
        if (const Position close = longArrays_->lookup(at(lexeme.text)))
          rest_.remove_prefix(close - rest_.data());
    }
    return &window_[index - first_];
  }

  Scanner& scanner_;
  std::string_view file_;
  std::string_view rest_;
  const LongArrays* longArrays_ = nullptr;
  std::deque<Token> window_;
  size_t first_ = 0;
  size_t index_ = 0;
  Token* current_ = nullptr;
  Token* previous_ = nullptr;
};

/// Stops at the first syntax error.
class Syntax::Strictness final : public antlr4::BailErrorStrategy {
public:
  explicit Strictness(Tokens& tokens) : tokens_(tokens) {}

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& /*error*/) override {
    stop(*parser);
  }
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { stop(*parser); }
  void reportMatch(antlr4::Parser* /*parser*/) override {}

private:
  [[noreturn]] void stop(antlr4::Parser& parser) const {
    const auto [type, text] = tokens_.furthest().lexeme;
    const bool endsFile = std::all_of(text.end(), tokens_.file().end(), [](char c) { return c == ' '; });
    if (type == antlr4::Token::EOF)
      fail(tokens_.endOfPrevious(), "{} ends early", endsFile ? "the file" : "this definition");
    if (endsFile && type != Grammar::CloseBrace)
      fail(at(text), "the file ends early, at '{}'", excerpt(text));
    const std::string expected =
        parser.getCurrentToken() == &tokens_.furthest() ? describeExpectation(parser) : "";
    if (expected.empty())
      fail(at(text), "unexpected '{}'", excerpt(text));
    fail(at(text), "expected {}, not '{}'", expected, excerpt(text));
  }

  Tokens& tokens_;
};

Syntax::Syntax(Scanner& scanner, std::string_view file)
    : tokens_(std::make_unique<Tokens>(scanner, file)), parser_(std::make_unique<Grammar>(tokens_.get())) {
  parser_->removeErrorListeners();
  parser_->setErrorHandler(std::make_shared<Strictness>(*tokens_));
  parser_->setBuildParseTree(false);
  parser_->getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
}

Syntax::~Syntax() = default;

void Syntax::open(std::string_view text) {
  tokens_->open(text);
}

void Syntax::passOver(const LongArrays& arrays) {
  tokens_->passOver(arrays);
}

size_t Syntax::peek() {
  return tokens_->LA(1);
}

Position Syntax::parseBody(llvm::function_ref<void(const Grammar::StatementContext*)> visit) {
  while (peek() != Grammar::CloseBrace) {
    dropTrees();
    visit(parser_->statement());
  }
  return at(parser_->consume());
}

bool Syntax::parseElements(llvm::function_ref<bool(const Grammar::TypedConstantContext*)> visit) {
  while (visit(parser_->typedConstant())) {
    const std::string_view separator = textOf(parser_->consume());
    if (separator == "]")
      return true;
    if (separator != ",")
      fail(at(separator), "expected ',' or ']', not '{}'", excerpt(separator));
    dropTrees();
  }
  return false;
}

void Syntax::dropTrees() {
  // Resetting also rewinds the tokens, and makes the parser forget that it has matched an EOF.
  const size_t index = tokens_->index();
  parser_->reset();
  tokens_->seek(index);
  tokens_->dropConsumed();
}

} // namespace brownout::frontend
