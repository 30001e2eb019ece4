#include "agents/claude/edits.h"

#include <algorithm>
#include <optional>

#include "agents/common/edit_formats.h"
#include "agents/common/json_lines.h"

namespace wi::claude {
namespace {

EditHunk read_hunk(fields::Object logged) {
  const auto line_in = [&](const char* key) {
    return static_cast<std::size_t>(std::max<std::int64_t>(1, fields::count(fields::field(logged, key))));
  };
  EditHunk hunk{.line_before = line_in("oldStart"), .line_after = line_in("newStart")};
  char previous_mark = ' ';
  for (auto each : fields::field(logged, "lines").get_array()) {
    const std::string_view line = fields::text(each.value());
    add_diff_line(line, previous_mark, hunk);
    previous_mark = line.empty() ? ' ' : line.front();
  }
  return hunk;
}

/// The result is what really happened, since the person may have changed the edit before approving it.
void read_result(fields::Object& result, FileEdit& edit) {
  const std::string type = fields::text_or_empty(result, "type");
  if (!type.empty()) edit.kind = type == "create" ? EditKind::Create : EditKind::Update;
  for (const char* key : {"originalFile", "originalFileContents", "original_file"}) {
    if (!edit.text_before) edit.text_before = fields::optional_text(result, key);
  }
  if (edit.text_before && !edit.text_before->empty()) edit.kind = EditKind::Update;
  for (const char* key : {"content", "updated_file"}) {
    if (std::optional<std::string> text = fields::optional_text(result, key))
      edit.text_after = std::move(text);
  }
  if (std::string before = fields::text_or_empty(result, "oldString"); !before.empty())
    edit.replacements = {{std::move(before), fields::text_or_empty(result, "newString"),
                          fields::is_true(result, "replaceAll")}};
  if (std::optional<fields::Value> patch = fields::find(result, "structuredPatch")) {
    std::vector<EditHunk> hunks;
    for (const fields::Object each : patch->get_array()) hunks.push_back(read_hunk(each));
    edit.hunks = std::move(hunks);
    edit.hunks_may_lack_tabs = true;
  }
}

/// Claude Code logs the text before with LF line ends. A file that it writes with CRLF most likely had those
/// too.
void restore_line_ends(FileEdit& edit) {
  if (!edit.text_before || !edit.text_after || edit.text_before->find('\r') != std::string::npos ||
      edit.text_after->find("\r\n") == std::string::npos)
    return;
  std::string restored;
  for (const char each : *edit.text_before) restored += each == '\n' ? "\r\n" : std::string(1, each);
  edit.text_before = std::move(restored);
}

/// When it removes a text that ends a line, Claude Code removes that line end too.
void include_removed_line_end(FileEdit& edit) {
  if (edit.replacements.size() != 1) return;
  Replacement& only = edit.replacements.front();
  if (!only.after.empty() || only.before.ends_with('\n')) return;
  const auto is_at_line_end = [&](const std::string& text) {
    return text.find(only.before + '\n') != std::string::npos;
  };
  const auto line_count = [](const std::string& text) { return std::ranges::count(text, '\n'); };
  const bool was_removed =
      edit.hunks.empty() ? is_at_line_end(edit.text_before.value_or(""))
                         : line_count(edit.hunks.front().before) - line_count(edit.hunks.front().after) >
                               line_count(only.before);
  if (was_removed) only.before += '\n';
}

}  // namespace

std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                    std::string_view result_line) {
  std::optional<FileEdit> edit = edit_in_arguments(called, returned);
  if (!edit) return {};
  // A subagent's log can lack the result, and then the arguments are all that is known.
  read_json_text(result_line, [&](fields::Object& row) {
    if (std::optional<fields::Object> result = fields::object_if_any(row, "toolUseResult"))
      read_result(*result, *edit);
  });
  restore_line_ends(*edit);
  include_removed_line_end(*edit);
  return {std::move(*edit)};
}

}  // namespace wi::claude
