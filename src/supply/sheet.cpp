#include "supply/sheet.h"

#include "supply/column_units.h"
#include "supply/text_file.h"
#include "support/error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

namespace brownout::supply {
namespace {

using llvm::StringRef;

constexpr uintmax_t maxMebibytes = 1024;
constexpr size_t linesForShape = 1000;
constexpr char noDelimiter = '\n';

/// StringRef's own trimming makes a table of the characters at each call, which costs more than reading a
/// row.
StringRef after(StringRef text, std::string_view skipped) {
  while (!text.empty() && llvm::is_contained(skipped, text.front()))
    text = text.drop_front();
  return text;
}

StringRef trimmed(StringRef text) {
  do {
    text = text.drop_while(llvm::isSpace);
    while (!text.empty() && llvm::isSpace(text.back()))
      text = text.drop_back();
  } while (text.consume_front("\u00a0") || text.consume_back("\u00a0"));
  return text;
}

bool isComment(StringRef line) {
  line = after(line, " \t\"");
  if (!line.starts_with("#"))
    return line.starts_with("%") || line.starts_with("//") || line.starts_with("```");
  // A spreadsheet's errors stand where a number should be.
  return llvm::none_of(std::array{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"},
                       [&](StringRef error) { return line.starts_with(error); });
}

/// Empty cells at the end are dropped. A space stands for any run of spaces and tabs.
void split(StringRef line, char delimiter, llvm::SmallVectorImpl<StringRef>& cells) {
  cells.clear();
  while (!(line = after(line, delimiter == '\t' ? " " : " \t")).empty()) {
    size_t from = 0;
    while (from < line.size() && line[from] == '"')
      from = std::min(line.find('"', from + 1), line.size() - 1) + 1;
    const size_t end = delimiter == ' ' ? line.find_first_of(" \t", from) : line.find(delimiter, from);
    cells.push_back(trimmed(trimmed(line.take_front(end)).trim('"')));
    line = end == StringRef::npos ? "" : line.drop_front(end + 1);
  }
  while (!cells.empty() && cells.back().empty())
    cells.pop_back();
}

/// Whether `mark` may part thousands, as in 12,345 or 1,234.5.
bool groupsThousands(StringRef cell, char mark) {
  StringRef whole = cell.ltrim("+-").split(mark == ',' ? '.' : ',').first;
  const size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole.starts_with("0") ||
      cell.drop_front(whole.end() - cell.begin()).contains(mark))
    return false;
  for (whole = whole.drop_front(first); !whole.empty(); whole = whole.drop_front(4))
    if (whole.size() < 4 || whole.front() != mark || !llvm::all_of(whole.substr(1, 3), llvm::isDigit))
      return false;
  return true;
}

std::optional<double> numberOf(StringRef cell, char decimalMark) {
  const char groupMark = decimalMark == '.' ? ',' : '.';
  if (cell.contains(groupMark) && !groupsThousands(cell, groupMark))
    return std::nullopt;
  llvm::SmallString<32> plain;
  if (cell.consume_front("\u2212"))
    plain.push_back('-');
  cell.consume_front("+");
  while (!cell.empty()) {
    // Spreadsheets part thousands with spaces that do not break.
    if (cell.consume_front("\u00a0") || cell.consume_front("\u202f"))
      continue;
    if (cell.front() != groupMark)
      plain.push_back(cell.front() == decimalMark ? '.' : cell.front());
    cell = cell.drop_front();
  }
  double value = 0;
  const auto [end, status] = std::from_chars(plain.begin(), plain.end(), value);
  return status == std::errc() && end == plain.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

bool isNumber(StringRef cell) {
  return numberOf(cell, '.') || numberOf(cell, ',');
}

std::string excerpt(StringRef text) {
  return fmt::format("'{}{}'", text.take_front(60).str(), text.size() > 60 ? "..." : "");
}

/// As spreadsheets and data tools write one.
bool isMissingValue(StringRef cell) {
  return cell.starts_with('#') ||
         llvm::is_contained({"nan", "na", "n/a", "null", "none", "inf", "-inf"}, cell.lower());
}

} // namespace

Sheet::Sheet(const std::filesystem::path& file, char decimalMark)
    : file_(file.string()), text_(readTextFile(file, maxMebibytes)), decimalMark_(decimalMark) {
  findShape();
  findHeader();
  if (decimalMark_ == 0)
    findDecimalMark();
}

void Sheet::forLines(Line start, llvm::function_ref<bool(const Line&)> visit) const {
  const char* const end = text_.data() + text_.size();
  size_t number = start.number;
  for (const char* at = start.text.data(); at != end; ++number) {
    const char* stop = std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; });
    const StringRef text(at, stop - at);
    if (!trimmed(after(text, " \t,;\"\x1a")).empty() && !visit({text, number}))
      return;
    StringRef rest(stop, end - stop);
    at = rest.consume_front("\r\n") || rest.empty() ? rest.data() : stop + 1;
  }
}

void Sheet::forRows(llvm::function_ref<bool(const Line&, const Cells&)> visit) const {
  Cells cells;
  forLines(firstRow_, [&](const Line& line) {
    if (isComment(line.text))
      return true;
    split(line.text, delimiter_, cells);
    return visit(line, cells);
  });
}

/// Most lines are rows, so the commonest shape among those that hold a number is the table's.
void Sheet::findShape() {
  struct Tally {
    size_t lines = 0;
    size_t last = 0;
    auto operator<=>(const Tally&) const = default;
  };
  std::map<std::pair<char, std::vector<bool>>, Tally> shapes;
  size_t seen = 0;
  Cells cells;
  forLines({text_, 1}, [&](const Line& line) {
    if (isComment(line.text))
      return true;
    for (const char delimiter : {'\t', ';', ',', ' ', noDelimiter}) {
      split(line.text, delimiter, cells);
      // In `0,1 0,25` the commas are inside the numbers.
      const auto isTwoNumbers = [](StringRef cell) {
        const auto [left, right] = cell.split(' ');
        return isNumber(left) && isNumber(right.trim());
      };
      if ((delimiter != noDelimiter && !line.text.trim(' ').contains(delimiter)) ||
          std::ranges::none_of(cells, isNumber) ||
          (delimiter == ',' && std::ranges::any_of(cells, isTwoNumbers)))
        continue;
      std::vector<bool> numeric(cells.size());
      llvm::transform(cells, numeric.begin(), isNumber);
      Tally& tally = shapes[{delimiter, numeric}];
      tally = {tally.lines + 1, ++seen};
      break;
    }
    return seen < linesForShape;
  });
  if (shapes.empty())
    throw Error("{}: there are no rows of numbers", file_);
  const auto& [delimiter, numeric] =
      std::ranges::max_element(shapes, {}, [](const auto& shape) { return shape.second; })->first;
  delimiter_ = delimiter;
  for (const bool isNumeric : numeric)
    columns_.push_back({.numeric = isNumeric});
}

void Sheet::findHeader() {
  const size_t leading = std::ranges::find_if(columns_, &Column::numeric) - columns_.begin();
  std::vector<Line> above;
  Cells cells;
  forLines({text_, 1}, [&](const Line& line) {
    split(line.text, delimiter_, cells);
    firstRow_ = line;
    if (!isComment(line.text) && cells.size() > leading && isNumber(cells[leading]))
      return false;
    above.push_back(line);
    return true;
  });

  // With spaces between cells, `Time (ms)` is still one name.
  const auto namesOf = [&](const Line& line) {
    split(isComment(line.text) ? line.text.ltrim(" \t#%/") : line.text, delimiter_, cells);
    std::vector<std::string> names;
    for (const StringRef cell : cells)
      if (delimiter_ == ' ' && cells.size() > columns_.size() && !names.empty() &&
          cell.find_first_of("([") == 0)
        names.back() += " " + cell.str();
      else
        names.push_back(cell.str());
    return names;
  };
  // Comments may stand between the header and the rows, and the header may be a comment itself.
  const auto namesColumns = [&](const Line& line) {
    const std::vector<std::string> names = namesOf(line);
    return names.size() == columns_.size() &&
           std::ranges::any_of(names, [](StringRef name) { return unitOfColumn(name) || isTimeName(name); });
  };
  const auto isRemark = [&](const Line& line) {
    return line.text.trim(" \t,;|-=").empty() || (isComment(line.text) && !namesColumns(line));
  };
  // Below a line that names the columns, one that does not is a damaged row, and must not pass for the
  // header.
  const bool hasNames = std::ranges::any_of(
      above, [&](const Line& line) { return !isComment(line.text) && namesColumns(line); });
  for (; !above.empty(); above.pop_back()) {
    const Line& line = above.back();
    if (isRemark(line))
      continue;
    const std::vector<std::string> cellsOfLine = namesOf(line);
    if (!hasNames || namesColumns(line) || std::ranges::all_of(cellsOfLine, isOnlyUnit) ||
        std::ranges::none_of(cellsOfLine,
                             [](StringRef cell) { return isNumber(cell) || isMissingValue(cell); }))
      break;
    firstRow_ = line;
  }
  std::vector<std::string> names = above.empty() ? std::vector<std::string>() : namesOf(above.back());

  if (mayBeOneColumn() && (decimalMark_ == ',' || (names.size() == 1 && unitOfColumn(names.front())))) {
    delimiter_ = noDelimiter;
    columns_.resize(1);
  }
  if (names.size() < columns_.size())
    return;
  if (names.size() > columns_.size() && delimiter_ == ' ')
    return;
  if (std::ranges::any_of(names, isNumber) && names.size() == columns_.size() &&
      !isComment(above.back().text) && std::ranges::none_of(names, isTimeName)) {
    // A damaged first row must not pass for a header.
    firstRow_ = above.back();
    return;
  }
  headerLine_ = above.back().number;
  if (above.size() > 1 && std::ranges::all_of(names, isOnlyUnit)) {
    const std::vector<std::string> upper = namesOf(above[above.size() - 2]);
    for (size_t i = 0; i < names.size() && upper.size() == names.size(); ++i)
      names[i] = names[i].empty() || names[i] == "-"
                     ? upper[i]
                     : fmt::format("{} ({})", upper[i], StringRef(names[i]).trim("()[]").str());
  }
  columns_.resize(names.size());
  for (size_t i = 0; i < names.size(); ++i)
    columns_[i].name = names[i];
}

bool Sheet::mayBeOneColumn() const {
  if (delimiter_ != ',' || columns_.size() != 2 || headerLine_ != 0)
    return false;
  bool may = true;
  forRows([&](const Line& line, const Cells&) {
    return may = numberOf(line.text.trim(), ',') && !line.text.contains('.');
  });
  return may;
}

/// The first number that can be read in only one way settles it for the file.
void Sheet::findDecimalMark() {
  std::optional<Line> doubtful;
  forRows([&](const Line& line, const Cells& cells) {
    for (const StringRef cell : cells) {
      const std::optional<double> withPoint = numberOf(cell, '.');
      const std::optional<double> withComma = numberOf(cell, ',');
      if (withPoint.has_value() != withComma.has_value()) {
        decimalMark_ = withPoint ? '.' : ',';
        return false;
      }
      if (!doubtful && withPoint != withComma && (cell.contains(',') || delimiter_ == ';'))
        doubtful = {cell, line.number};
    }
    return true;
  });
  if (decimalMark_ == 0 && doubtful)
    throw Error("{}: the mark in {} may part decimals or thousands; give --trace-decimal point or "
                "--trace-decimal comma",
                placeOf(doubtful->number), excerpt(doubtful->text));
  if (decimalMark_ == 0)
    decimalMark_ = '.';
}

std::vector<double> Sheet::numbers(size_t column, std::string_view advice) const {
  std::vector<double> numbers;
  forRows([&](const Line& line, const Cells& cells) {
    // Text beyond the table is a remark, but a number there means that the cells have shifted.
    if (cells.size() > columns_.size() && isNumber(cells[columns_.size()]))
      throw Error("{}: {} has {} cells, but the table has {}", placeOf(line.number), excerpt(line.text),
                  cells.size(), columns_.size());
    if (column >= cells.size() || cells[column].empty())
      throw Error("{}: {} has nothing in column {}{}", placeOf(line.number), excerpt(line.text), column + 1,
                  advice);
    const std::optional<double> number = numberOf(cells[column], decimalMark_);
    if (!number)
      throw Error("{}: {} in column {} is not a number{}{}", placeOf(line.number), excerpt(cells[column]),
                  column + 1,
                  !isNumber(cells[column]) ? ""
                  : decimalMark_ == '.'    ? " with a decimal point"
                                           : " with a decimal comma",
                  advice);
    numbers.push_back(*number);
    return true;
  });
  return numbers;
}

std::string Sheet::placeOf(size_t line) const {
  return fmt::format("{}:{}", file_, line);
}

std::string Sheet::placeOfRow(size_t row) const {
  size_t number = 0;
  forRows([&](const Line& line, const Cells&) {
    number = line.number;
    return row-- > 0;
  });
  return placeOf(number);
}

std::string Sheet::placeOfHeader() const {
  return placeOf(headerLine_ != 0 ? headerLine_ : firstRow_.number);
}

} // namespace brownout::supply
