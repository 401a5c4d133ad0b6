#include "frontend/module_reader.h"

#include "frontend/attribute_reader.h"
#include "frontend/literals.h"
#include "frontend/upgrade.h"
#include "ir/names.h"
#include "ir/verifier.h"

namespace brownout::frontend {
namespace {

/// Forgets what an earlier declaration said.
void resetSymbol(ir::Symbol& symbol, const antlr4::Token* linkage, bool inLibrary) {
  symbol.linkage = linkage ? textOf(linkage) : "";
  symbol.inLibrary = inLibrary;
  symbol.alignment = 0;
  for (std::string* text : {&symbol.section, &symbol.qualifiers, &symbol.attributes, &symbol.partition,
                            &symbol.comdat, &symbol.options, &symbol.attachments})
    text->clear();
}

} // namespace

ModuleReader::ModuleReader(Scope& scope, Syntax& syntax, std::string_view text,
                           std::optional<std::string_view> fileName)
    : scope_(scope), syntax_(syntax), module_(scope.module), readers_(scope), fileName_(fileName),
      lines_(text) {}

void ModuleReader::read() {
  while (syntax_.peek() != antlr4::Token::EOF) {
    if (syntax_.peek() == Grammar::Define)
      readFunction();
    else
      readEntity(syntax_.parse().entity());
    syntax_.dropTrees();
  }
  scope_.outline.checkMetadataUses();
  readers_.constants.resolveBlockAddresses();
  for (const auto& [alias, where] : aliases_)
    locating(where, [&, &alias = alias] { ir::verifyAlias(*alias); });
}

void ModuleReader::readEntity(const Grammar::EntityContext* entity) {
  if (entity->asTarget) {
    fail(at(entity), "the target must come before every definition");
  } else if (entity->asType) {
    readers_.types.named(textOf(entity->asType->name));
  } else if (entity->asGlobal) {
    readGlobal(entity->asGlobal);
  } else if (const auto* declaration = entity->asDeclaration) {
    if (ir::Function* function = readSignature(declaration->head, declaration->attachments, false))
      upgradeDeclaration(module_.types, *function);
  } else if (const auto* group = entity->asAttributes) {
    const llvm::StringRef body = textBetween(group->body, group->stop);
    append(module_.attributeGroups[scope_.attributeGroups.at(textOf(group->name))],
           body.drop_front().drop_back().trim(' '));
  } else if (scope_.isLibrary) {
    return;
  } else if (entity->asPreamble) {
    module_.preamble.emplace_back(textOf(entity));
  } else if (const auto* comdat = entity->asComdat) {
    const std::string_view selection = textOf(comdat->selection);
    module_.preamble.push_back(fmt::format("{} = comdat {}", textOf(comdat->name),
                                           selection == "noduplicates" ? "nodeduplicate" : selection));
  } else if (entity->asNamedMetadata || entity->start->getType() == Grammar::MetadataDefinition) {
    keepMetadata(textOf(entity));
  }
}

void ModuleReader::keepMetadata(std::string_view definition) {
  if (definition.find_first_of("@%") == std::string_view::npos) {
    module_.metadata.push_back(definition);
    return;
  }
  // The model has no unnamed symbols or structs: `@0` has become `@"0"`, so metadata must say the same.
  std::string text;
  Position copied = definition.data();
  std::string_view rest = definition.substr(definition.find('=') + 1);
  for (Lexeme token = scope_.scanner.next(rest); token.type != antlr4::Token::EOF;
       token = scope_.scanner.next(rest)) {
    if (token.type != Grammar::GlobalName && token.type != Grammar::LocalName)
      continue;
    text.append(copied, token.text.data() + 1).append(ir::spellName(decodeName(token.text)));
    copied = token.text.end();
  }
  module_.metadata.push_back(module_.keep(text.append(copied, definition.end())));
}

void ModuleReader::readProperties(ir::Symbol& symbol,
                                  const std::vector<Grammar::PropertyContext*>& properties,
                                  const std::vector<Grammar::AttachmentContext*>& attachments) const {
  const std::string_view separator = symbol.kind == ir::SymbolKind::Function ? " " : ", ";
  for (const Grammar::PropertyContext* property : properties) {
    switch (property->kind->getType()) {
    case Grammar::Section: symbol.section = decodeString(textOf(property->text)); break;
    case Grammar::Align: symbol.alignment = decodeAlignment(textOf(property->number)); break;
    case Grammar::Partition: symbol.partition = textOf(property); break;
    case Grammar::Comdat: symbol.comdat = scope_.isLibrary ? "" : textOf(property); break;
    default: append(symbol.options, textOf(property), separator);
    }
  }
  if (!scope_.isLibrary)
    for (const Grammar::AttachmentContext* attachment : attachments)
      append(symbol.attachments, textOf(attachment), separator);
}

void ModuleReader::readGlobal(const Grammar::GlobalDefinitionContext* global) {
  const auto [symbol, isOurs] = scope_.bindingOf(textOf(global->name));
  if (!isOurs)
    return;
  resetSymbol(*symbol, global->linkage,
              scope_.isLibrary && (global->initializer || symbol->kind != ir::SymbolKind::Variable));
  for (const Grammar::QualifierContext* qualifier : global->qualifiers)
    append(symbol->qualifiers, textOf(qualifier));
  symbol->attributes = readFunctionAttributes(scope_, global->attributes);
  readProperties(*symbol, global->properties, global->attachments);
  if (symbol->kind == ir::SymbolKind::Variable) {
    readVariable(module_.variables[symbol->index], global);
    return;
  }

  const ir::Type* type = readers_.types.read(global->valueType);
  const ir::Constant* target = global->aliasee ? readers_.constants.read(global->aliasee)
                                               : readers_.constants.read(global->untypedAliasee, nullptr);
  if (symbol->kind == ir::SymbolKind::Alias) {
    ir::Alias& alias = module_.aliases[symbol->index];
    alias.type = type;
    alias.target = target;
    aliases_.emplace_back(&alias, at(global));
    return;
  }
  if (type->kind != ir::TypeKind::Function)
    fail(at(global->valueType), "an ifunc must have a function type");
  ir::Function& function = module_.functions[symbol->index];
  function.type = type;
  function.parameters.assign(type->parameters().size(), {});
  function.resolver = target;
}

void ModuleReader::readVariable(ir::Variable& variable, const Grammar::GlobalDefinitionContext* global) {
  const bool isExternal = variable.linkage == "external" || variable.linkage == "extern_weak";
  if (isExternal && global->initializer)
    fail(at(global->initializer), "an {} variable cannot have an initialiser", variable.linkage);
  if (!isExternal && !global->initializer)
    fail(at(global), "{} needs an initialiser, unless the file ends early", excerpt(textOf(global->name)));
  variable.type = readers_.types.read(global->valueType);
  variable.isConstant = global->kind->getType() == Grammar::Constant;
  if (global->initializer)
    variable.initializer = readers_.constants.readInitializer(global->initializer, variable.type);
  locating(at(global->valueType), [&] { ir::verifyVariable(variable); });
  if (const std::string_view description = debugAttachment(global->attachments);
      !description.empty() && !scope_.isLibrary)
    variable.source = readers_.debugInfo.globalVariable(description);
}

ir::Function* ModuleReader::readSignature(const Grammar::SignatureContext* signature,
                                          const std::vector<Grammar::AttachmentContext*>& attachments,
                                          bool isDefinition) {
  const auto [symbol, isOurs] = scope_.bindingOf(textOf(signature->name));
  if (!isOurs)
    return nullptr;
  ir::Function& function = module_.functions[symbol->index];
  const bool isExternal = signature->linkage && signature->linkage->getType() == Grammar::External;
  resetSymbol(function, isExternal ? nullptr : signature->linkage, scope_.isLibrary && isDefinition);
  if (!function.linkage.empty() && isDefinition == (function.linkage == "extern_weak"))
    fail(at(signature), "a function {} cannot be {}", isDefinition ? "definition" : "declaration",
         function.linkage);

  for (const antlr4::Token* qualifier : signature->qualifiers)
    append(function.qualifiers, textOf(qualifier));
  if (signature->convention)
    append(function.qualifiers, textOf(signature->convention));
  append(function.qualifiers,
         readParameterAttributes(readers_.types, signature->resultAttributes, signature->result).text);
  if (signature->unnamed)
    append(function.attributes, textOf(signature->unnamed));
  if (signature->space)
    append(function.attributes, textOf(signature->space));
  append(function.attributes, readFunctionAttributes(scope_, signature->attributes));
  readProperties(function, signature->properties, attachments);

  const ir::Type* result = readers_.types.read(signature->result);
  std::vector<const ir::Type*> parameters;
  function.parameters.clear();
  for (const Grammar::ParameterContext* parameter : signature->parameters) {
    parameters.push_back(readers_.types.read(parameter->valueType));
    function.parameters.push_back(
        readParameterAttributes(readers_.types, parameter->attributes, parameter->valueType));
  }
  function.type = locating(at(signature->name), [&] {
    return module_.types.function(result, parameters, signature->variadic != nullptr);
  });
  function.prefix = readers_.constants.read(signature->prefix);
  function.prologue = readers_.constants.read(signature->prologue);
  function.personality = readers_.constants.read(signature->personality);
  return &function;
}

ir::LocationId ModuleReader::locateInText(Position where, std::string_view function) {
  lines_.advanceTo(where);
  module_.locations.push_back(
      {.file = *fileName_, .function = function, .line = lines_.line(), .column = lines_.column()});
  return static_cast<ir::LocationId>(module_.locations.size() - 1);
}

void ModuleReader::readFunction() {
  const Grammar::DefinitionHeadContext* head = syntax_.parse().definitionHead();
  ir::Function* function = readSignature(head->head, head->attachments, true);
  if (!function) {
    syntax_.parseBody([](const Grammar::StatementContext* /*statement*/) {});
    return;
  }

  BodyReader::Locator locate = [](Position /*where*/) { return ir::none; };
  if (const std::string_view subprogram = debugAttachment(head->attachments);
      !subprogram.empty() && !scope_.isLibrary) {
    function->declared = readers_.debugInfo.declaration(subprogram);
  } else if (fileName_) {
    locate = [this, name = module_.keep(function->name)](Position where) {
      return locateInText(where, name);
    };
    function->declared = locate(at(head));
  }
  BodyReader body(readers_, *function, head->head, std::move(locate));
  body.finish(syntax_.parseBody([&](const Grammar::StatementContext* statement) { body.read(statement); }));
}

} // namespace brownout::frontend
