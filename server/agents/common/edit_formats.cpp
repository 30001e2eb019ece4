#include "agents/common/edit_formats.h"

#include <optional>

#include "agents/common/json_lines.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// `range` is like "12,3" or "12". An empty range names the line before it.
std::optional<std::size_t> first_line_of(std::string_view range) {
  const std::optional<std::size_t> line = parse_count(range.substr(0, range.find(',')));
  return line && range.ends_with(",0") ? *line + 1 : line;
}

std::optional<std::string> path_after(std::string_view label, std::string_view line) {
  return line.starts_with(label) ? std::optional(std::string(trim(line.substr(label.size())))) : std::nullopt;
}

void add_patch_line(std::string_view line, FileEdit& edit) {
  if (edit.text_after) {
    if (line.starts_with('+')) edit.text_after->append(line.substr(1)).push_back('\n');
  } else if (edit.kind == EditKind::Update) {
    if (edit.hunks.empty() || line.starts_with("@@")) edit.hunks.emplace_back();
    if (!line.starts_with("@@")) add_diff_line(line, ' ', edit.hunks.back());
  }
}

void add_replacement(fields::Object& arguments, FileEdit& edit) {
  for (const auto& [before, after] :
       {std::pair("old_string", "new_string"), std::pair("old_str", "new_str")}) {
    if (std::optional<std::string> found = fields::optional_text(arguments, before))
      edit.replacements.push_back({std::move(*found), fields::text_or_empty(arguments, after),
                                   fields::is_true(arguments, "replace_all")});
  }
}

}  // namespace

void add_diff_line(std::string_view line, char previous_mark, EditHunk& hunk) {
  const bool is_no_newline_mark = line.starts_with('\\');
  // Models and editors drop the space of an empty line of context.
  const char mark = is_no_newline_mark ? previous_mark : line.empty() ? ' ' : line.front();
  for (const auto& [side, own_mark] : {std::pair(&hunk.before, '-'), std::pair(&hunk.after, '+')}) {
    if (mark != ' ' && mark != own_mark) continue;
    if (!is_no_newline_mark) side->append(line.substr(line.empty() ? 0 : 1)).push_back('\n');
    if (is_no_newline_mark && side->ends_with('\n')) side->pop_back();
  }
}

std::vector<EditHunk> parse_unified_diff(std::string_view diff) {
  std::vector<EditHunk> hunks;
  char previous_mark = ' ';
  for (const std::string_view line : lines_of(diff)) {
    if (line.starts_with("@@")) {
      const std::vector<std::string_view> words = split(line, ' ');
      hunks.push_back(words.size() < 3 ? EditHunk{}
                                       : EditHunk{.line_before = first_line_of(words[1].substr(1)),
                                                  .line_after = first_line_of(words[2].substr(1))});
    } else if (!hunks.empty()) {
      add_diff_line(line, previous_mark, hunks.back());
      previous_mark = line.empty() ? ' ' : line.front();
    }
  }
  return hunks;
}

std::vector<FileEdit> parse_patch(std::string_view patch) {
  std::vector<FileEdit> edits;
  for (std::string_view line :
       lines_of(patch.substr(std::min(patch.find("*** Begin Patch"), patch.size())))) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("*** End Patch")) break;
    if (std::optional<std::string> added = path_after("*** Add File: ", line)) {
      edits.push_back(
          {.kind = EditKind::Create, .path = std::move(*added), .text_after = "", .may_overwrite = true});
    } else if (std::optional<std::string> deleted = path_after("*** Delete File: ", line)) {
      edits.push_back({.kind = EditKind::Delete, .path = std::move(*deleted)});
    } else if (std::optional<std::string> updated = path_after("*** Update File: ", line)) {
      edits.push_back({.path = std::move(*updated), .hunks_hide_final_newline = true});
    } else if (std::optional<std::string> target = path_after("*** Move to: ", line);
               target && !edits.empty()) {
      edits.back().moved_to = std::move(*target);
    } else if (!edits.empty() && !line.starts_with("*** ")) {
      add_patch_line(line, edits.back());
    }
  }
  for (FileEdit& edit : edits)
    std::erase_if(edit.hunks, [](const EditHunk& hunk) { return hunk.before == hunk.after; });
  return edits;
}

void drop_empty_updates(std::vector<FileEdit>& patch) {
  std::erase_if(patch, [](const FileEdit& edit) {
    return edit.kind == EditKind::Update && edit.hunks.empty() && edit.moved_to.empty();
  });
}

std::optional<FileEdit> edit_in_arguments(const event::ToolCalled& called,
                                          const event::ToolReturned& returned) {
  if (called.access != FileAccess::Changed || returned.has_failed()) return std::nullopt;
  FileEdit edit{returned.has_created_file ? EditKind::Create : EditKind::Update, called.subject};
  read_json_text(called.arguments, [&](fields::Object& arguments) {
    edit.text_after = fields::optional_text(arguments, "content");
    if (!edit.text_after) edit.text_after = fields::optional_text(arguments, "file_text");
    add_replacement(arguments, edit);
    if (std::optional<fields::Value> several = fields::find(arguments, "edits")) {
      for (fields::Object each : several->get_array()) add_replacement(each, edit);
    }
  });
  // Replacing nothing is how these tools fill a file that is new or empty.
  if (edit.replacements.size() == 1 && edit.replacements.front().before.empty()) {
    edit.kind = EditKind::Create;
    edit.may_overwrite = true;
    edit.text_after = std::exchange(edit.replacements, {}).front().after;
  }
  return edit;
}

}  // namespace wi
