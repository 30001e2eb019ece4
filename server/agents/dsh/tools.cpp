#include "agents/dsh/tools.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "agents/common/event_writer.h"
#include "agents/common/json_lines.h"
#include "agents/common/tool_arguments.h"
#include "base/text/text.h"

namespace wi::dsh {
namespace {

constexpr std::string_view kAddFile = "*** Add File: ";
constexpr std::string_view kUpdateFile = "*** Update File: ";
constexpr std::string_view kDeleteFile = "*** Delete File: ";
constexpr std::string_view kMoveTo = "*** Move to: ";
constexpr std::string_view kPatchStopped = "Patch stopped after ";

FileAccess access_of(std::string_view tool, std::string_view command) {
  if (tool == "read" || tool == "read_image") return FileAccess::Read;
  if (tool == "write" || tool == "edit") return FileAccess::Changed;
  if (tool == "str_replace_editor") return command == "view" ? FileAccess::Read : FileAccess::Changed;
  return FileAccess::None;
}

/// Plugins add shells under names of their own, which end their output as DSH's do.
ToolKind kind_of(std::string_view tool, const ToolArguments& arguments) {
  if (tool == "apply_patch") return ToolKind::Patch;
  if (tool == "ask_user_question") return ToolKind::Question;
  if (tool == "exit_plan_mode") return ToolKind::PlanReview;
  const bool runs_command = !arguments.command.empty() && !arguments.is_subject_a_path;
  return tool == "bash" || tool == "pwsh" || runs_command ? ToolKind::Shell : ToolKind::Other;
}

/// Each line of a file's own text starts with a space, "+" or "-", so none is taken for a header.
std::string patch_headers_in(std::string_view arguments) {
  const std::string patch = patch_in(arguments);
  std::string headers;
  for (const std::string_view line : lines_of(patch)) {
    if (line.starts_with(kAddFile) || line.starts_with(kUpdateFile) || line.starts_with(kDeleteFile) ||
        line.starts_with(kMoveTo))
      headers.append(line).push_back('\n');
  }
  return headers;
}

std::string path_in_header(std::string_view header) {
  return std::string(trim(header.substr(header.find(": ") + 2)));
}

std::vector<event::FileTouched> interpret_patch(const OpenCall& call, event::ToolReturned& returned) {
  returned.is_error |= returned.text.starts_with(kPatchStopped);
  const std::size_t completed = completed_operations(returned);
  std::vector<event::FileTouched> files;
  std::size_t operations = 0;
  for (const std::string_view header : lines_of(call.patch_headers)) {
    if (!header.starts_with(kMoveTo)) ++operations;
    if (operations > completed) break;
    const bool is_new = header.starts_with(kAddFile) || header.starts_with(kMoveTo);
    if (std::string path = path_in_header(header); !path.empty())
      files.push_back({call.id, std::move(path), is_new ? FileAccess::Created : FileAccess::Changed});
  }
  return files;
}

/// Removes the last line that is not blank from `text`, and returns it.
std::string_view take_last_line(std::string_view& text) {
  text = trim(text);
  const std::size_t start = text.rfind('\n') + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

/// A shell's output ends with a line for each thing that went wrong. A note that the output was cut, or that
/// a persistent shell was restarted, can follow those lines.
void interpret_command(event::ToolReturned& returned) {
  std::string_view rest = returned.text;
  std::string_view last = take_last_line(rest);
  if (last.starts_with('(') && last.find("Full formatted result stored at: ") != std::string_view::npos)
    last = take_last_line(rest);
  if (last.starts_with("The persistent ")) {
    returned.is_error |= returned.text.starts_with("Your command timed out after ");
    last = take_last_line(rest);
  }
  if (!last.ends_with(']')) return;

  for (const std::string_view marker :
       {"[exit code: ", "[Command finished with exit code ", "[shell exited: code "}) {
    if (!returned.exit_code) returned.exit_code = exit_code_after(marker, last);
  }
  // A command that traps the signal of a time-out goes on to exit by itself.
  if (returned.exit_code) last = take_last_line(rest);
  for (const std::string_view marker :
       {"[timed out after ", "[killed by signal: ", "[shell killed by signal: ", "[stopped: "}) {
    returned.is_error |= last.starts_with(marker);
  }
}

std::string plan_feedback_in(std::string_view result) {
  constexpr std::string_view kLabel = "The user chose to keep planning; their feedback: ";
  const std::size_t label = result.find(kLabel);
  return label == std::string_view::npos ? "" : std::string(trim(result.substr(label + kLabel.size())));
}

}  // namespace

std::string patch_in(std::string_view arguments) {
  std::string patch;
  read_json_text(arguments, [&](fields::Object& object) { patch = fields::text_or_empty(object, "input"); });
  return patch;
}

std::size_t completed_operations(const event::ToolReturned& returned) {
  if (!returned.text.starts_with(kPatchStopped))
    return returned.is_error ? 0 : std::numeric_limits<std::size_t>::max();
  const std::string_view rest = std::string_view(returned.text).substr(kPatchStopped.size());
  return parse_count(rest.substr(0, rest.find(' '))).value_or(0);
}

OpenCall interpret_call(event::ToolCalled& called) {
  ToolArguments arguments = read_tool_arguments(called.arguments);
  OpenCall call{called.call_id, kind_of(called.name, arguments)};
  called.role = call.kind == ToolKind::Shell ? ToolRole::Command : role_of_tool(called.name);
  if (arguments.is_subject_a_path) called.access = access_of(called.name, arguments.command);
  called.subject = std::move(arguments.subject);
  if (call.kind == ToolKind::Patch) call.patch_headers = patch_headers_in(called.arguments);
  if (!call.patch_headers.empty()) called.subject = path_in_header(lines_of(call.patch_headers).front());
  return call;
}

ResultFacts interpret_result(const OpenCall& call, event::ToolReturned& returned) {
  switch (call.kind) {
    case ToolKind::Shell: interpret_command(returned); break;
    case ToolKind::Patch: return {.patched_files = interpret_patch(call, returned)};
    case ToolKind::Question: return {.answer = answers_in(returned.text)};
    case ToolKind::PlanReview: return {.answer = plan_feedback_in(returned.text)};
    case ToolKind::Other:
      returned.has_created_file = returned.text.ends_with("\nCreated file\n</content>") ||
                                  returned.text.starts_with("New file created successfully");
  }
  return {};
}

std::string answers_in(std::string_view json) {
  MessageText words;
  read_json_text(json, [&](fields::Object& result) {
    for (fields::Object answer : fields::field(result, "answers").get_array()) {
      if (std::optional<fields::Value> selected = fields::find(answer, "selected")) {
        for (fields::Value label : selected->get_array()) words.add(fields::text_of(label));
      }
      words.add(trim(fields::text_or_empty(answer, "custom")));
    }
  });
  return words.text;
}

}  // namespace wi::dsh
