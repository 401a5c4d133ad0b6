#include "frontend/scanner.h"

#include <LlvmIrLexer.h>

#include <unordered_map>

namespace brownout::frontend {
namespace {

using antlr4::atn::LexerATNSimulator;
using antlr4::dfa::DFAState;

struct GeneratedLexer {
  /// The simulator wants a stream, though only for predicates and actions, which the grammar has none of.
  antlr4::ANTLRInputStream unusedInput;
  grammar::LlvmIrLexer lexer{&unusedInput};
  LexerATNSimulator& simulator = *lexer.getInterpreter<LexerATNSimulator>();
};

} // namespace

/// Numbers the states of ANTLR's automaton as they are met.
class Scanner::Automaton : GeneratedLexer, LexerATNSimulator {
public:
  Automaton()
      : LexerATNSimulator(simulator.atn, simulator._decisionToDFA, simulator.getSharedContextCache()) {
    DFAState* first = addDFAState(computeStartState(&unusedInput, atn.modeToStartState[0]).release());
    for (DFAState* state : {static_cast<DFAState*>(nullptr), ERROR.get(), first})
      numberOf(state);
  }

  StateId follow(StateId from, size_t character) {
    DFAState* known = getExistingTargetState(states_[from], character);
    return numberOf(known ? known : computeTargetState(&unusedInput, states_[from], character));
  }

  [[nodiscard]] uint16_t accepts(StateId id) const {
    return states_[id]->isAcceptState ? states_[id]->prediction : 0;
  }

private:
  StateId numberOf(DFAState* state) {
    const auto [entry, isNew] = numbers_.try_emplace(state, states_.size());
    if (isNew)
      states_.push_back(state);
    return entry->second;
  }

  std::vector<DFAState*> states_;
  std::unordered_map<DFAState*, StateId> numbers_;
};

Scanner::Scanner() : automaton_(std::make_unique<Automaton>()), states_(start + 1) {}

Scanner::~Scanner() = default;

Scanner::StateId Scanner::explore(StateId from, unsigned char character) {
  const StateId to = automaton_->follow(from, character);
  if (to == states_.size())
    states_.push_back({.accepts = automaton_->accepts(to)});
  return states_[from].next[character] = to;
}

Lexeme Scanner::next(std::string_view& text) {
  while (!text.empty()) {
    // Any one character is a token, so the longest match is never empty.
    size_t type = 0;
    size_t length = 0;
    StateId state = start;
    const auto characterAt = [&](size_t i) {
      return std::min(static_cast<unsigned char>(text[i]), nonAscii);
    };
    for (size_t i = 0; i < text.size();) {
      const StateId known = states_[state].next[characterAt(i)];
      state = known != unexplored ? known : explore(state, characterAt(i));
      if (state == dead)
        break;
      // Names, numbers and metadata stay in one state, where no look-up has to wait for the one before.
      const State& here = states_[state];
      for (++i; i < text.size() && here.next[characterAt(i)] == state;)
        ++i;
      if (here.accepts != 0) {
        type = here.accepts;
        length = i;
      }
    }
    const Lexeme lexeme{type, text.substr(0, length)};
    text.remove_prefix(length);
    if (type != grammar::LlvmIrLexer::Blank)
      return lexeme;
  }
  return {antlr4::Token::EOF, text};
}

} // namespace brownout::frontend
