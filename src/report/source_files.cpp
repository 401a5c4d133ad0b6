#include "report/source_files.h"

#include "frontend/reader.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace brownout::report {
namespace {

constexpr uint64_t maxFileBytes = uint64_t{64} << 20;
constexpr size_t maxLineText = 160;

/// Debug information and `#line` can name anything, such as a pipe that would never answer.
std::string readSource(const std::filesystem::path& path) {
  if (std::error_code error; !is_regular_file(path, error) || file_size(path, error) > maxFileBytes)
    return "";
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// As clang counts them.
std::vector<std::string_view> splitIntoLines(llvm::StringRef text) {
  std::vector<std::string_view> lines;
  text.consume_front(frontend::byteOrderMark);
  while (!text.empty()) {
    const llvm::StringRef line = text.take_until([](char c) { return c == '\r' || c == '\n'; });
    lines.emplace_back(line);
    text = text.substr(line.size());
    if (!text.consume_front("\r\n"))
      text = text.substr(1);
  }
  return lines;
}

} // namespace

std::span<const std::string_view> SourceFiles::linesOf(const std::filesystem::path& path) {
  const auto [found, isNew] = files_.try_emplace(path.string());
  File& file = found->second;
  if (isNew) {
    file.text = readSource(path);
    file.lines = splitIntoLines(file.text);
  }
  return file.lines;
}

std::string SourceFiles::quote(const faults::SourcePlace& place) {
  const std::span<const std::string_view> lines =
      linesOf(std::filesystem::path(place.directory) / place.file);
  if (place.line == 0 || place.line > lines.size())
    return "";
  std::string text = llvm::StringRef(lines[place.line - 1]).trim().take_front(maxLineText).str();
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("  {:5} | {}\n", place.line, text);
}

} // namespace brownout::report
