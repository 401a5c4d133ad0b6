#include "html/page.h"

#include "html/assets.h"
#include "html/palette.h"
#include "report/prose.h"
#include "report/verdict.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

#include <filesystem>

namespace brownout::html {
namespace {

constexpr size_t maxCommandText = 400;

std::string_view classOf(Tone tone) {
  return tone == Tone::Good ? "good" : tone == Tone::Doubtful ? "doubtful" : "bad";
}

Markup paletteStyle() {
  Markup light;
  Markup dark;
  Markup plots;
  for (const Colour& colour : colours::all) {
    light += markup("--{}:{};", colour.name, colour.light);
    dark += markup("--{}:{};", colour.name, colour.dark);
    plots += markup(R"([fill="{0}"]{{fill:var(--{1})}}[stroke="{0}"]{{stroke:var(--{1})}})", colour.light,
                    colour.name);
  }
  return markup(":root{{{}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{}}}{}}}\n", light, dark,
                plots);
}

} // namespace

void Page::addSection(std::string_view title, const Markup& content) {
  if (!content.empty())
    body += markup("<section><h2>{}</h2>\n{}</section>\n", title, content);
}

void Page::addSetting(const faults::RunResult& golden) {
  facts.push_back({"Bytes in NVM", report::grouped(golden.nvmBytes)});
  facts.push_back({"Checkpoints reached", report::grouped(golden.checkpoints)});
  body = note(llvm::StringRef(report::goldenText(golden, /*needsNvm=*/false)).trim()) + body;
}

void Page::expectNvm(const faults::RunResult& golden) {
  if (golden.nvmBytes == 0)
    cautions.emplace_back(report::nothingInNvm);
}

std::string Page::html() const {
  Markup top;
  for (const std::string& caution : cautions)
    top += markup("<p class=caution>{}</p>\n", caution);
  Markup figures;
  for (const Fact& fact : facts)
    figures += markup("<div><dt>{}<dd>{}</div>\n", fact.label, fact.value);
  const std::string subject = shortened(report::shellCommand(arguments), maxCommandText);
  // The policy is a second defence: the browser fetches nothing, and runs no script but ours.
  return markup(R"(<!DOCTYPE html>
<html lang=en>
<meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'">
<meta name=viewport content="width=device-width, initial-scale=1">
<title>brownout {} {}</title>
<link rel=icon href="data:,">
<style>{}{}</style>
<main>
<header>
<p class=command><b>brownout {}</b> {}</p>
<div class="verdict {}"><h1>{}</h1>
{}</div>
<dl class=facts>{}</dl>
</header>
{}<footer>Brownout {}</footer>
</main>
<script>{}</script>
</html>
)",
                llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(pageScript))), command,
                shortened(subject, 60), paletteStyle(), Markup{std::string(pageStyle)}, command, subject,
                classOf(tone == Tone::Good && !cautions.empty() ? Tone::Doubtful : tone), headline, top,
                figures, body, BROWNOUT_VERSION, Markup{std::string(pageScript)})
      .bytes;
}

Table::Table(const std::vector<std::string>& headings) {
  for (const std::string_view heading : headings) {
    isNumeric_.push_back(heading.starts_with('>'));
    head_ += isNumeric_.back() ? markup("<th class=n>{}", heading.substr(1)) : markup("<th>{}", heading);
  }
}

void Table::addCells(std::string_view kind, const std::vector<Markup>& cells) {
  rows_ += kind.empty() ? markup("<tr>") : markup(R"(<tr class="{}">)", kind);
  for (size_t i = 0; i < cells.size(); ++i)
    rows_ += markup("<td{}>{}", isNumeric_[i] ? " class=n" : "", cells[i]);
  rows_ += markup("\n");
}

Markup Table::html() const {
  return rows_.empty()
             ? Markup{}
             : markup("<div class=wide><table><thead><tr>{}<tbody>\n{}</table></div>\n", head_, rows_);
}

Markup note(std::string_view text) {
  return markup("<p class=note>{}</p>\n", text);
}

Markup folded(std::string_view title, const Markup& content) {
  return content.empty() ? content : markup("<details><summary>{}</summary>\n{}</details>\n", title, content);
}

Markup code(std::string_view text) {
  return markup("<code>{}</code>", text);
}

Markup badge(std::string_view name, Tone tone) {
  return markup(R"(<span class="badge {}">{}</span>)", classOf(tone), name);
}

Markup replayBlock(const report::Invocation& invocation, const std::vector<std::string>& replay) {
  // Where the program is installed is nothing to a reader of the page.
  const std::filesystem::path program = invocation.program;
  const report::Invocation shown{program.is_absolute() ? program.filename() : program, invocation.arguments};
  return markup("<div class=replay><span>Replay</span><code>{}</code></div>\n", shown.command("run", replay));
}

} // namespace brownout::html
