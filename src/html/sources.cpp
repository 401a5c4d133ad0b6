#include "html/sources.h"

#include "html/page.h"
#include "report/prose.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace brownout::html {
namespace {

constexpr size_t maxMarkedLines = 400;
constexpr size_t maxWholeFile = 120;
constexpr size_t maxWholeFiles = 10;
constexpr uint32_t contextLines = 4;
constexpr size_t maxLineText = 160;

/// Debug information and `#line` can name any file, such as a key, and a page gets passed on.
bool isSource(const std::filesystem::path& path) {
  static constexpr std::array<std::string_view, 12> extensions{".c",   ".h",   ".cc",  ".cpp", ".cxx", ".hh",
                                                               ".hpp", ".inc", ".def", ".ino", ".rs",  ".ll"};
  std::error_code error;
  const std::filesystem::path real = canonical(path, error);
  return !error && llvm::is_contained(extensions, llvm::StringRef(real.extension().string()).lower());
}

} // namespace

bool Sources::wasTyped(const std::string& file) const {
  const std::filesystem::path path = file;
  return path.is_relative() || std::ranges::any_of(arguments_, [&](llvm::StringRef argument) {
           const bool isFolder = argument.consume_front("-I");
           const std::filesystem::path typed = argument.str();
           const std::filesystem::path folder = isFolder ? typed : typed.parent_path();
           return folder.has_relative_path() && file.starts_with((folder / "").string());
         });
}

Sources::File& Sources::fileOf(const faults::SourcePlace& place) {
  const auto [found, isNew] = files_.try_emplace(place.directory + '\0' + place.file);
  File& file = found->second;
  if (isNew) {
    const std::filesystem::path path = std::filesystem::path(place.directory) / place.file;
    file.number = files_.size();
    file.path = place.file;
    file.name = wasTyped(place.file) ? place.file : "…/" + path.filename().string();
    if (isSource(path))
      file.lines = texts_.linesOf(path);
  }
  return file;
}

std::string Sources::nameOf(const faults::SourcePlace& place) {
  return report::fileAndLine({.file = fileOf(place).name, .line = place.line, .function = place.function});
}

Markup Sources::link(const faults::SourcePlace& place, const faults::SourcePlace* after) {
  const File& file = fileOf(place);
  const std::string name = after && &fileOf(*after) == &file && place.line != 0
                               ? fmt::format("line {}", place.line)
                               : nameOf(place);
  return file.listed.contains(place.line)
             ? markup(R"(<a href="#f{}l{}">{}</a>)", file.number, place.line, name)
             : markup("{}", name);
}

std::string Sources::lineAt(const faults::SourcePlace& place) {
  const File& file = fileOf(place);
  if (place.line == 0 || place.line > file.lines.size())
    return "";
  return shortened(llvm::StringRef(file.lines[place.line - 1]).trim(), maxLineText);
}

std::string Sources::inText(std::string text) const {
  for (const auto& [key, file] : files_) {
    if (file.name == file.path)
      continue;
    for (size_t at = 0; (at = text.find(file.path, at)) != std::string::npos; at += file.name.size())
      text.replace(at, file.path.size(), file.name);
  }
  return text;
}

Markup Sources::rowsOf(File& file, const std::map<uint32_t, const MarkedLine*>& marked, size_t columns,
                       uint64_t heaviest, bool isWhole) {
  const uint64_t length = file.lines.size();
  const uint64_t context = isWhole ? length : contextLines;
  for (const auto& [line, marks] : marked) {
    file.listed.insert(line);
    for (uint64_t near = line - std::min<uint64_t>(context, line - 1);
         near <= std::min(line + context, length); ++near)
      file.listed.insert(near);
  }
  Markup rows;
  uint64_t last = 0;
  const auto skipTo = [&](uint64_t line) {
    if (line > last + 1 && length > 0)
      rows += markup("<tr class=gap><td colspan={}><td>⋮<td>{}\n", columns,
                     report::counted(line - last - 1, "line"));
    last = line;
  };
  for (const uint32_t line : file.listed) {
    skipTo(line);
    rows += markup("<tr id=f{}l{}", file.number, line);
    if (const auto found = marked.find(line); found == marked.end()) {
      rows += markup("><td colspan={}>", columns);
    } else {
      rows += markup(" class=s{}>", std::ceil(4.0 * found->second->weight / std::max<uint64_t>(heaviest, 1)));
      for (const Markup& cell : found->second->cells)
        rows += markup("<td>{}", cell);
    }
    rows +=
        markup("<td>{}<td>{}\n", line, line <= length ? shortened(file.lines[line - 1], maxLineText) : "");
  }
  skipTo(length + 1);
  return rows;
}

Markup Sources::listing(const std::vector<std::string>& headings, std::vector<MarkedLine> lines) {
  const size_t lineless = std::erase_if(lines, [](const MarkedLine& line) { return line.place.line == 0; });
  std::ranges::stable_sort(lines, std::greater(), &MarkedLine::weight);
  // The file with the heaviest line comes first.
  std::vector<File*> order;
  std::map<File*, std::map<uint32_t, const MarkedLine*>> marked;
  for (const MarkedLine& line : std::span(lines).first(std::min(lines.size(), maxMarkedLines))) {
    File* file = &fileOf(line.place);
    if (!marked.contains(file))
      order.push_back(file);
    marked[file][line.place.line] = &line;
  }

  Markup head;
  for (const std::string& heading : headings)
    head += markup("<th>{}", heading);
  Markup listing;
  for (size_t i = 0; i < order.size(); ++i) {
    File& file = *order[i];
    listing +=
        markup("<div class=\"wide source\"><table><thead><tr>{}<th>line<th>{}<tbody>\n{}</table></div>\n",
               head, file.name,
               rowsOf(file, marked[&file], headings.size(), lines.front().weight,
                      i < maxWholeFiles && file.lines.size() <= maxWholeFile));
    if (file.lines.empty())
      listing += note("The text is left out: the file cannot be read, or is not named like source code.");
  }
  if (lines.size() > maxMarkedLines)
    listing += note(fmt::format("Only the {} worst of {} are marked; --json lists all.", maxMarkedLines,
                                report::counted(lines.size(), "line")));
  if (lineless > 0)
    listing += note("Code with no line number is left out.");
  return listing;
}

} // namespace brownout::html
