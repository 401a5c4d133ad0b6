#include "frontend/link.h"

#include "frontend/clang.h"
#include "frontend/helper.h"
#include "frontend/reader.h"
#include "frontend/tool.h"
#include "frontend/triples.h"
#include "support/error.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ThreadPool.h>

#include <deque>
#include <map>
#include <ranges>

namespace brownout::frontend {
namespace {

/// The file as LLVM 22 text, not yet verified.
std::string disassemble(const std::string& file) {
  std::optional<std::string> text = askHelper({"disassemble", file});
  if (!text)
    throw Error("{}: cannot read the bitcode: the file is damaged", file);
  return std::move(*text);
}

/// Runs `job` on each of the inputs that are C, or each of the others, on all cores. If several throw, it is
/// the first input's error that comes out.
void forEachInput(const std::vector<Input>& inputs, bool isC, llvm::function_ref<void(size_t)> job) {
  // The largest start first, since the small ones can fill the other cores meanwhile.
  std::multimap<uintmax_t, size_t, std::greater<>> bySize;
  for (size_t i = 0; i < inputs.size(); ++i)
    if (std::error_code ignored; (inputs[i].kind == InputKind::C) == isC)
      bySize.emplace(std::filesystem::file_size(inputs[i].name, ignored), i);
  llvm::DefaultThreadPool pool;
  std::map<size_t, std::shared_future<void>> results;
  for (const auto& [size, i] : bySize)
    results[i] = pool.async(job, i);
  pool.wait();
  for (const auto& [i, result] : results)
    result.get();
}

/// The files as LLVM will read them: clang's bitcode for C, and otherwise text.
/// IR comes first, because without a target it decides what C is compiled for.
std::vector<std::string> prepare(const std::vector<Input>& inputs, const Options& options,
                                 std::string& warnings) {
  std::vector<std::string> contents(inputs.size());
  std::vector<std::string> triples(inputs.size());
  forEachInput(inputs, /*isC=*/false, [&](size_t i) {
    const auto& [name, kind, flags] = inputs[i];
    contents[i] = kind == InputKind::Text ? readFile(name) : disassemble(name);
    // The grammar goes first, so that limits and messages are those of a single file. LLVM's parser has no
    // limits.
    const std::string own = read(contents[i], name, /*locateInText=*/false)->triple;
    checkTarget(name, own, options.target);
    triples[i] = own.empty() ? tripleOf("x86_64") : own;
  });
  std::erase(triples, "");
  const std::string triple =
      triples.empty() || !options.target.empty() ? tripleOf(options.target) : triples.front();
  std::vector<std::string> said(inputs.size());
  forEachInput(inputs, /*isC=*/true, [&](size_t i) {
    contents[i] = compile(inputs[i], triple, IrFormat::Bitcode, options, said[i]);
  });
  warnings += llvm::join(said, "");
  return contents;
}

} // namespace

std::string link(const std::vector<Input>& inputs, const Options& options, std::string& warnings) {
  const std::vector<std::string> contents = prepare(inputs, options, warnings);
  std::vector<std::string> arguments{"link"};
  for (const std::string& name : options.pinnedFunctions)
    arguments.insert(arguments.end(), {"pin", name});
  std::deque<TemporaryFile> files;
  for (size_t i = 0; i < inputs.size(); ++i)
    arguments.insert(arguments.end(), {options.endsWithRuntime && i + 1 == inputs.size() ? "runtime"
                                       : inputs[i].kind == InputKind::C                  ? "bitcode"
                                                                                         : "text",
                                       inputs[i].name, files.emplace_back(contents[i]).path()});
  // LLVM's verifier and linker trust metadata that the grammar does not check.
  std::optional<std::string> linked = askHelper(std::move(arguments));
  if (!linked)
    throw Error("{}: LLVM's linker crashed; the likely cause is damaged debug information",
                fmt::join(inputs | std::views::transform(&Input::name), ", "));
  const size_t end = linked->find('\0');
  warnings += linked->substr(end + 1);
  linked->resize(end);
  return std::move(*linked);
}

} // namespace brownout::frontend
