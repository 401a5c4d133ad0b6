#include "frontend/reader.h"

#include "frontend/frontend.h"
#include "frontend/literals.h"
#include "frontend/module_reader.h"
#include "ir/limits.h"

namespace brownout::frontend {
namespace {

/// The text as an editor shows it: without a byte-order mark, and with plain line ends.
std::string normalise(std::string text, std::string_view fileName) {
  if (text.size() > ir::limits::fileBytes)
    throw Error("{}: the file is larger than the limit of {} MiB", fileName, ir::limits::fileBytes >> 20);
  if (text.starts_with(byteOrderMark))
    text.erase(0, byteOrderMark.size());
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t i = kept; i < text.size(); ++i)
    if (text[i] != '\r' || text[i + 1] != '\n')
      text[kept++] = text[i] == '\r' ? '\n' : text[i];
  text.resize(kept);
  // Never a short string, whose characters would move when it does.
  text.reserve(sizeof(std::string));
  return text;
}

/// One reading of one text.
class Reading {
public:
  Reading(std::string text, std::string_view fileName)
      : storage_(normalise(std::move(text), fileName)), text_(storage_), fileName_(fileName),
        syntax_(scanner_, text_), side_(scanner_, text_) {}

  /// Reads into `library`'s module if there is one, and otherwise into a new module, which it returns.
  std::unique_ptr<ir::Module> run(ir::Module* library, bool locateInText) {
    try {
      const Outline outline(scanner_, text_);
      try {
        checkMetadataSyntax(outline);
        syntax_.passOver(outline.longArrays);
        readHeader(library != nullptr);
        ir::Module& module = library ? *library : *created_;
        module.keep(std::move(storage_));
        Scope scope(module, outline, scanner_, side_, library != nullptr);
        const auto name = locateInText ? std::optional(module.keep(std::string(fileName_))) : std::nullopt;
        ModuleReader(scope, syntax_, text_, name).read();
      } catch (const TextFault&) {
        // A syntax error anywhere is the likelier cause: a file that is cut off also lacks what it used.
        checkSyntax();
        throw;
      }
    } catch (const TextFault& fault) {
      throw describe(fault, text_, fileName_);
    }
    return std::move(created_);
  }

private:
  void checkMetadataSyntax(const Outline& outline) {
    for (const std::string_view body : outline.suspectMetadata) {
      side_.open(body);
      side_.parse().metadataBody();
      side_.dropTrees();
    }
  }

  void checkSyntax() {
    Syntax syntax(scanner_, text_);
    syntax.open(text_);
    for (; syntax.peek() != antlr4::Token::EOF; syntax.dropTrees()) {
      if (syntax.peek() != Grammar::Define) {
        syntax.parse().entity();
        continue;
      }
      syntax.parse().definitionHead();
      syntax.parseBody([](const Grammar::StatementContext* /*statement*/) {});
    }
  }

  /// Types cannot be laid out before the target is known, so, as in LLVM, it comes first.
  void readHeader(bool isLibrary) {
    std::string triple;
    std::string dataLayout;
    Position blamed = text_.data();
    std::vector<std::string> preamble;
    syntax_.open(text_);
    while (syntax_.peek() == Grammar::Target || syntax_.peek() == Grammar::SourceFilename) {
      const Grammar::EntityContext* entity = syntax_.parse().entity();
      if (const auto* target = entity->asTarget) {
        (target->isTriple ? triple : dataLayout) = decodeString(textOf(target->text));
        if (target->isTriple)
          locating(at(target->text), [&] { ir::architectureOf(triple); });
        else
          blamed = at(target->text);
      } else {
        preamble.emplace_back(textOf(entity));
      }
    }
    if (isLibrary)
      return;
    created_ = locating(blamed, [&] { return std::make_unique<ir::Module>(triple, dataLayout); });
    created_->preamble = std::move(preamble);
  }

  std::string storage_; ///< Until the module, which keeps views of the text, takes it.
  std::string_view text_;
  std::string_view fileName_;
  std::unique_ptr<ir::Module> created_;
  Scanner scanner_;
  Syntax syntax_;
  Syntax side_;
};

} // namespace

std::unique_ptr<ir::Module> read(std::string text, std::string_view fileName, bool locateInText) {
  return Reading(std::move(text), fileName).run(nullptr, locateInText);
}

void readLibrary(ir::Module& module, std::string text) {
  Reading(std::move(text), "the guest library").run(&module, false);
}

std::unique_ptr<ir::Module> parse(std::string_view text, std::string_view fileName) {
  return read(std::string(text), fileName, true);
}

} // namespace brownout::frontend
