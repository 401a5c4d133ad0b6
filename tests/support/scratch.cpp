#include "tests/support/scratch.h"

#include "api/model.h"
#include "support/error.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace brownout::test {
namespace {

constexpr std::string_view prelude =
    "#include <brownout.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    "#include <string.h>\n#line 1\n";

} // namespace

Scratch::Scratch() {
  llvm::SmallString<128> folder;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("brownout-test", folder))
    throw std::system_error(error);
  folder_ = folder.c_str();
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(folder_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view contents) const {
  create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

std::string readFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file)
    throw Error("cannot read {}", path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::filesystem::path> sourcesIn(const std::string& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(BROWNOUT_SOURCE_DIR) / folder))
    if (entry.path().extension() == ".c")
      files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

std::string withPrelude(std::string_view source) {
  return std::string(prelude) + std::string(source);
}

Simulator simulatorOf(std::string_view source, Options options) {
  const Scratch scratch;
  options.files = {scratch.write("test.c", withPrelude(source))};
  return Simulator(std::move(options));
}

std::unique_ptr<machine::Program> programOf(std::string_view source, Options options) {
  const Scratch scratch;
  options.files = {scratch.write("test.c", withPrelude(source))};
  return programOf(options);
}

std::unique_ptr<machine::Program> programOf(const Options& options) {
  Model model = loadModel(options);
  return std::make_unique<machine::Program>(std::move(model.module), std::move(model.machine));
}

Finished execute(const std::vector<std::string>& words) {
  const Scratch scratch;
  const std::string out = scratch.path("out");
  const std::string err = scratch.path("err");
  const std::vector<llvm::StringRef> arguments(words.begin(), words.end());
  const int status =
      llvm::sys::ExecuteAndWait(words[0], arguments, std::nullopt, {llvm::StringRef(), out, err});
  return {status, readFile(out), readFile(err)};
}

} // namespace brownout::test
