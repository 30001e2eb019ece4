#include "agents/codex/edits.h"

#include "agents/common/edit_formats.h"
#include "agents/common/json_lines.h"
#include "agents/common/tool_arguments.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

FileEdit read_change(std::string path, std::string_view type, fields::Object& change) {
  FileEdit edit{.path = std::move(path)};
  if (type == "add") {
    edit.kind = EditKind::Create;
    edit.may_overwrite = true;
    edit.text_after = fields::optional_text(change, "content");
  } else if (type == "delete") {
    edit.kind = EditKind::Delete;
    edit.text_before = fields::optional_text(change, "content");
  } else {
    edit.hunks = parse_unified_diff(fields::text_or_empty(change, "unified_diff"));
    edit.moved_to = fields::text_or_empty(change, "move_path");
  }
  return edit;
}

/// Early builds wrap a change in an object whose one key is its type.
std::vector<FileEdit> read_changes_in(fields::Object& report) {
  std::vector<FileEdit> edits;
  for (simdjson::ondemand::field field : fields::field(report, "changes").get_object()) {
    const std::string path(fields::unescaped_key(field));
    fields::Object change = field.value().get_object();
    if (const std::string type = fields::text_or_empty(change, "type"); !type.empty()) {
      edits.push_back(read_change(path, type, change));
      continue;
    }
    for (const char* type : {"add", "delete", "update"}) {
      if (std::optional<fields::Object> inner = fields::object_if_any(change, type))
        edits.push_back(read_change(path, type, *inner));
    }
  }
  drop_empty_updates(edits);
  return edits;
}

}  // namespace

std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned) {
  if (returned.has_failed() ||
      first_bytes(returned.text, 300).find("Success. Updated the following files") == std::string_view::npos)
    return {};
  std::vector<FileEdit> edits = parse_patch(texts_in_arguments(called.arguments));
  drop_empty_updates(edits);
  read_json_text(called.arguments, [&](fields::Object& arguments) {
    const Path folder(fields::text_or_empty(arguments, "workdir"));
    for (FileEdit& edit : edits) {
      edit.path = folder / edit.path;
      if (!edit.moved_to.empty()) edit.moved_to = folder / edit.moved_to;
    }
  });
  return edits;
}

ReportedEdits edits_reported_in(std::string_view line) {
  const std::string_view start = line.substr(0, 512);
  const bool is_item = start.find(R"("FileChange")") != std::string_view::npos;
  if (!is_item && start.find(R"("patch_apply_end")") == std::string_view::npos) return {};
  ReportedEdits reported;
  read_json_text(line, [&](fields::Object& row) {
    fields::Object payload = fields::field(row, "payload");
    if (fields::text_or_empty(payload, "type") != (is_item ? "item_completed" : "patch_apply_end")) return;
    fields::Object report = is_item ? fields::Object(fields::field(payload, "item")) : payload;
    const bool has_succeeded =
        fields::text_or_empty(report, "status") == "completed" || fields::is_true(report, "success");
    std::string call_id = fields::text_or_empty(report, is_item ? "id" : "call_id");
    if (has_succeeded) reported = {std::move(call_id), read_changes_in(report)};
  });
  return reported;
}

}  // namespace wi::codex
