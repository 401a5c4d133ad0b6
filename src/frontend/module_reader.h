#pragma once

#include "frontend/body_reader.h"

#include <optional>

namespace brownout::frontend {

/// Reads the top level of a text, after its target, into the scope's module.
class ModuleReader {
public:
  /// `fileName` is set if functions without debug information are to be located in `text`. The module owns
  /// both.
  ModuleReader(Scope& scope, Syntax& syntax, std::string_view text, std::optional<std::string_view> fileName);

  void read();

private:
  void readEntity(const Grammar::EntityContext* entity);
  void readGlobal(const Grammar::GlobalDefinitionContext* global);
  void readVariable(ir::Variable& variable, const Grammar::GlobalDefinitionContext* global);
  void readFunction();
  /// Null if the module's own function of that name stands.
  ir::Function* readSignature(const Grammar::SignatureContext* signature,
                              const std::vector<Grammar::AttachmentContext*>& attachments, bool isDefinition);
  void readProperties(ir::Symbol& symbol, const std::vector<Grammar::PropertyContext*>& properties,
                      const std::vector<Grammar::AttachmentContext*>& attachments) const;
  void keepMetadata(std::string_view definition);
  ir::LocationId locateInText(Position where, std::string_view function);

  Scope& scope_;
  Syntax& syntax_;
  ir::Module& module_;
  Readers readers_;
  std::optional<std::string_view> fileName_;
  LineCounter lines_;
  std::vector<std::pair<const ir::Alias*, Position>> aliases_;
};

} // namespace brownout::frontend
