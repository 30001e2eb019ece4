#include "cli/file_edits_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/text.h"
#include "cli/terminal.h"

namespace wi {
namespace {

std::string diff_text(const std::vector<DiffLine>& lines, const Terminal& terminal) {
  constexpr std::size_t kContextLines = 2;
  const auto is_change = [](const DiffLine& line) { return line.kind != DiffLine::Kind::Same; };
  std::string text;
  bool was_shown = true;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const auto nearby = std::span(lines)
                            .first(std::min(lines.size(), index + kContextLines + 1))
                            .subspan(index - std::min(index, kContextLines));
    const bool is_shown = std::ranges::any_of(nearby, is_change);
    const auto& [kind, content] = lines[index];
    const std::string line = printable_lines(content);
    if (kind == DiffLine::Kind::Added) text += terminal.paint(Tone::Info, "+ " + line) + '\n';
    if (kind == DiffLine::Kind::Removed) text += terminal.paint(Tone::Error, "- " + line) + '\n';
    if (kind == DiffLine::Kind::Same && (is_shown || was_shown))
      text += terminal.paint(Tone::Faint, "  " + (is_shown ? line : "…")) + '\n';
    was_shown = is_shown;
  }
  return text;
}

}  // namespace

std::string file_edits_text(const FileEdits& edits) {
  const Terminal terminal = Terminal::of_stdout();
  std::string text;
  for (const FileChange& file : edits.files) {
    const std::string path = printable((edits.folder / file.name).native());
    text += edits.is_preview ? fmt::format("{}\n{}\n", terminal.paint(Tone::Strong, path),
                                           diff_text(file.diff(), terminal))
                             : fmt::format("{} {}\n", file.before ? "Updated" : "Created", path);
  }
  return text.empty() ? "There is nothing to change.\n" : text;
}

std::string file_edits_output(const FileEdits& edits, OutputFormat format) {
  return format == OutputFormat::Json ? file_edits_json(edits).text() + '\n' : file_edits_text(edits);
}

}  // namespace wi
