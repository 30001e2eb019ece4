#include "agents/dsh/edits.h"

#include <optional>

#include "agents/common/edit_formats.h"
#include "agents/common/json_lines.h"
#include "agents/dsh/tools.h"
#include "base/limits.h"

namespace wi::dsh {
namespace {

/// Returns nothing if the result has no diffs, as for a call inside `run_code`.
std::optional<std::vector<EditHunk>> hunks_in(std::string_view result_line) {
  std::optional<std::vector<EditHunk>> found;
  read_json_text(result_line, [&](fields::Object& row) {
    fields::Object data = fields::field(row, "data");
    fields::Object meta = fields::field(data, "meta");
    std::vector<EditHunk> hunks;
    for (fields::Object diff : fields::field(meta, "diffs").get_array()) {
      const std::optional<std::string> before = fields::optional_text(diff, "oldText");
      const std::string after = fields::text_or_empty(diff, "newText");
      hunks.push_back({before ? *before + '\n' : "", after.empty() ? "" : after + '\n'});
    }
    found = std::move(hunks);
  });
  return found;
}

/// A result gives the absolute path, which is right even if the session has moved to another folder.
std::optional<std::string> path_in_result(std::string_view text) {
  for (const auto& [start, end] :
       {std::pair<std::string_view, std::string_view>("<path>", "</path>"), {"The file ", " has been "}}) {
    const std::size_t length = text.find(end);
    if (text.starts_with(start) && length != std::string_view::npos &&
        text.substr(start.size()).starts_with('/'))
      return std::string(text.substr(start.size(), length - start.size()));
  }
  return std::nullopt;
}

void add_insertion(const std::string& arguments, FileEdit& edit) {
  read_json_text(arguments, [&](fields::Object& object) {
    if (fields::text_or_empty(object, "command") != "insert") return;
    const auto line = static_cast<std::size_t>(fields::count(fields::field(object, "insert_line"))) + 1;
    edit.hunks.push_back({"", fields::text_or_empty(object, "new_str") + '\n', line, line});
    edit.hunks_hide_final_newline = true;
  });
}

}  // namespace

std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                    std::string_view result_line) {
  constexpr std::size_t kLargestDiffedFile = 10 * limits::kMiB;
  if (called.name == "apply_patch") {
    std::vector<FileEdit> edits = parse_patch(patch_in(called.arguments));
    edits.resize(std::min(edits.size(), completed_operations(returned)));
    drop_empty_updates(edits);
    return edits;
  }
  std::optional<FileEdit> edit = edit_in_arguments(called, returned);
  if (!edit) return {};
  edit->path = path_in_result(returned.text).value_or(edit->path);
  add_insertion(called.arguments, *edit);
  if (std::optional<std::vector<EditHunk>> hunks =
          edit->kind == EditKind::Update ? hunks_in(result_line) : std::nullopt) {
    if (hunks->empty() && edit->text_after && edit->text_after->size() < kLargestDiffedFile)
      edit->text_before = edit->text_after;
    edit->hunks = std::move(*hunks);
    edit->hunks_hide_final_newline = true;
  }
  return {std::move(*edit)};
}

}  // namespace wi::dsh
