#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace brownout::frontend {

struct Lexeme {
  size_t type; ///< A token type of the grammar.
  std::string_view text;
};

/// The grammar's lexer, driven over bytes. ANTLR builds the automaton; walking a table of its edges here
/// avoids the runtime's lock and hash look-up for each character, and its copy of the text at four bytes a
/// character.
class Scanner {
public:
  Scanner();
  ~Scanner();

  /// Takes the first token off `text`, skipping blanks and comments. At the end it gives an empty EOF token.
  Lexeme next(std::string_view& text);

private:
  using StateId = uint16_t;
  static constexpr StateId unexplored = 0;
  static constexpr StateId dead = 1;
  static constexpr StateId start = 2;
  /// The grammar treats all characters beyond ASCII alike.
  static constexpr unsigned char nonAscii = 128;

  struct State {
    uint16_t accepts = 0; ///< A token type, or 0.
    std::array<StateId, nonAscii + 1> next{};
  };
  class Automaton;

  StateId explore(StateId from, unsigned char character);

  std::unique_ptr<Automaton> automaton_;
  std::vector<State> states_;
};

} // namespace brownout::frontend
