#include "frontend/frontend.h"

#include "frontend/clang.h"
#include "frontend/compile_commands.h"
#include "frontend/input.h"
#include "frontend/library.h"
#include "frontend/link.h"
#include "frontend/reader.h"
#include "frontend/translation.h"
#include "frontend/triples.h"
#include "support/error.h"
#include "support/installation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>

namespace brownout::frontend {
namespace {

Options withDefaultPaths(Options options) {
  if (options.guestFolder.empty())
    options.guestFolder = dataFolder() / "guest";
  return options;
}

Translation translate(const std::vector<Input>& inputs, const Options& options) {
  const std::string triple = tripleOf(options.target);
  const auto& [name, kind, flags] = inputs.front();
  Translation translation{inputs.size() > 1 ? "<linked IR>" : fmt::format("<IR of {}>", name)};
  if (inputs.size() > 1 || kind == InputKind::Bitcode)
    translation.text = link(inputs, options, translation.warnings);
  else if (kind == InputKind::C)
    translation.text = compile(inputs.front(), triple, IrFormat::Text, options, translation.warnings);
  else
    translation = {name, readFile(name), true};
  return translation;
}

std::unique_ptr<ir::Module> readProgram(Translation& translation, const Options& options) {
  // The module keeps the text, and only a translation that is shared needs it again.
  std::unique_ptr<ir::Module> module =
      read(options.translations ? std::string(translation.text) : std::move(translation.text),
           translation.name, translation.isUsersText);
  if (translation.isUsersText)
    checkTarget(translation.name, module->triple, options.target);
  return module;
}

bool startsWithByteOrderMark(const std::filesystem::path& file) {
  std::string start(byteOrderMark.size(), '\0');
  // `#line` can name anything, such as a terminal.
  if (std::error_code ignored; is_regular_file(file, ignored))
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == byteOrderMark;
}

bool mayFollowMark(const ir::Location& location) {
  return location.line == 1 && location.column > byteOrderMark.size();
}

std::vector<std::string> markedFilesOf(const ir::Module& module) {
  std::set<std::string_view> seen;
  std::vector<std::string> marked;
  for (const ir::Location& location : module.locations)
    if (mayFollowMark(location) && seen.insert(location.file).second &&
        startsWithByteOrderMark(location.file))
      marked.emplace_back(location.file);
  return marked;
}

/// Clang counts the mark's bytes as columns of the first line.
void discountByteOrderMarks(ir::Module& module, const std::vector<std::string>& markedFiles) {
  for (ir::Location& location : module.locations)
    if (mayFollowMark(location) && std::ranges::count(markedFiles, location.file) > 0)
      location.column -= byteOrderMark.size();
}

LoadedModule modelOf(const Translation& translation, std::unique_ptr<ir::Module> module) {
  discountByteOrderMarks(*module, translation.markedFiles);
  return {std::move(module), translation.warnings};
}

LoadedModule loadFiles(const std::vector<std::filesystem::path>& files, Options options,
                       Translation& translation) {
  std::vector<Input> inputs;
  std::string warnings;
  for (const std::filesystem::path& file : files) {
    if (Input input = inspectInput(file); input.kind == InputKind::CompileCommands)
      std::ranges::move(readCompileCommands(input.name, options, warnings), std::back_inserter(inputs));
    else
      inputs.push_back(std::move(input));
  }
  if (!options.skippedFiles.empty())
    throw Error("--skip-file {}: no entry of a compile_commands.json has such a file",
                options.skippedFiles.front());
  translation = translate(inputs, options);
  translation.warnings.insert(0, warnings);
  std::unique_ptr<ir::Module> module = readProgram(translation, options);
  if (std::ranges::count(inputs, InputKind::C, &Input::kind) > 0)
    translation.markedFiles = markedFilesOf(*module);
  return modelOf(translation, std::move(module));
}

std::string keyOf(const std::vector<std::filesystem::path>& files, const Options& options) {
  return fmt::format("{}", std::tuple(std::vector<std::string>(files.begin(), files.end()), options.target,
                                      options.optimization, options.defines, options.includeFolders,
                                      options.clangFlags, options.pinnedFunctions, options.endsWithRuntime,
                                      options.keptFunctions, options.skippedFiles));
}

LoadedModule loadProgram(const std::vector<std::filesystem::path>& files, const Options& options) {
  if (Translation translation; !options.translations)
    return loadFiles(files, options, translation);
  std::unique_lock lock(options.translations->mutex);
  const std::string key = keyOf(files, options);
  if (options.translations->isClosed && !options.translations->entries.contains(key))
    throw std::logic_error("the program was not translated for these files and options: " + key);
  const auto [entry, isNew] = options.translations->entries.try_emplace(key);
  Translation& known = entry->second;
  std::optional<LoadedModule> loaded;
  try {
    if (isNew)
      loaded = loadFiles(files, options, known);
  } catch (const Error& error) {
    known = {.error = error.what()};
  }
  lock.unlock();
  if (!known.error.empty() || options.translations->onlyCollects)
    throw Error("{}", known.error.empty() ? "the program was only to be translated" : known.error);
  return loaded ? std::move(*loaded) : modelOf(known, readProgram(known, options));
}

} // namespace

LoadedModule load(const std::vector<std::filesystem::path>& files, const Options& options) {
  if (files.empty())
    throw Error("no input files");
  const Options complete = withDefaultPaths(options);
  LoadedModule loaded = loadProgram(files, complete);
  linkLibrary(*loaded.module, complete);
  return loaded;
}

void linkMore(ir::Module& module, const Options& options) {
  linkLibrary(module, withDefaultPaths(options));
}

} // namespace brownout::frontend
