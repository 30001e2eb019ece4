#include "agents/codex/tool_calls.h"

#include <algorithm>
#include <array>
#include <utility>

#include "agents/common/json_lines.h"
#include "agents/common/tool_arguments.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

/// Codex writes one of these in place of the output of a call that never ran, or that the person stopped.
constexpr auto kFailureStarts = std::to_array<std::string_view>(
    {"apply_patch verification failed", "patch rejected", "exec command rejected", "exec_command failed",
     "write_stdin failed", "failed to parse function arguments", "unsupported call",
     "unsupported custom tool call", "aborted by user"});

std::string subject_of(const Line& call) {
  const std::string& arguments = call.body.text;
  if (!call.subject.empty()) return call.subject;
  if (call.kind != "custom_tool_call") return read_tool_arguments(arguments).subject;
  constexpr std::string_view kFile = " File: ";
  const std::size_t file = call.name == "apply_patch" ? arguments.find(kFile) : std::string::npos;
  const std::size_t start = file == std::string::npos ? 0 : file + kFile.size();
  return arguments.substr(start, arguments.find('\n', start) - start);
}

/// A tool that is built into the API has no name besides its kind of line, such as "web_search_call".
std::string name_of(const Line& call) {
  return call.name.empty() ? call.kind.substr(0, call.kind.rfind('_')) : call.name;
}

/// Looks for the lines that Codex puts before a command's own output.
void note_outcome_in_text(event::ToolReturned& returned) {
  for (const std::string_view line : split(first_bytes(returned.text, 300), '\n')) {
    if (line.starts_with("Output:")) break;
    returned.is_error |=
        std::ranges::any_of(kFailureStarts, [&](auto start) { return line.starts_with(start); });
    for (const std::string_view marker : {"Process exited with code ", "Exit code: "}) {
      if (!returned.exit_code) returned.exit_code = exit_code_after(marker, line);
    }
  }
}

/// Early builds wrap a command's output and exit code in JSON.
void unwrap_output(event::ToolReturned& returned) {
  if (!returned.text.starts_with(R"({"output":)")) return;
  std::optional<std::string> output;
  std::int64_t exit_code = 0;
  read_json_text(returned.text, [&](fields::Object& wrapper) {
    std::string text = fields::text_or_empty(wrapper, "output");
    fields::Object metadata = fields::field(wrapper, "metadata");
    exit_code = fields::field(metadata, "exit_code").get_int64();
    output = std::move(text);
  });
  if (output) returned.text = std::move(*output);
  if (exit_code != 0) returned.exit_code = exit_code;
}

/// Returns what the person answered, if `output` is that of `request_user_input`.
std::string answers_in(const std::string& output) {
  MessageText words;
  if (!output.starts_with(R"({"answers":)")) return "";
  read_json_text(output, [&](fields::Object& result) {
    fields::Object by_question = fields::field(result, "answers");
    fields::for_each_field(by_question, [&](std::string_view /*question*/, fields::Value value) {
      fields::Object answer = value.get_object();
      for (auto each : fields::field(answer, "answers").get_array()) {
        constexpr std::string_view kNote = "user_note: ";
        const std::string_view text = fields::text_of(each.value());
        words.add(text.starts_with(kNote) ? text.substr(kNote.size()) : text);
      }
    });
  });
  return std::move(words.text);
}

/// Old builds say what a patch did only in its output: "A path", "M path" or "D path".
void note_patched_files(const event::ToolReturned& output, EventWriter& out) {
  constexpr std::string_view kSuccess = "Success. Updated the following files:\n";
  const std::string_view text = output.text;
  const std::size_t start = first_bytes(text, 300).find(kSuccess);
  if (start == std::string_view::npos) return;
  for (const std::string_view line : split(text.substr(start + kSuccess.size()), '\n')) {
    if (line.size() < 3 || line[1] != ' ') break;
    out.emit(event::FileTouched{output.call_id, std::string(line.substr(2)),
                                line[0] == 'A' ? FileAccess::Created : FileAccess::Changed});
  }
}

/// The provider runs some tools itself, and the log has no line for their output.
void emit_finished_call(Line& line, std::string name, bool is_nested, EventWriter& out) {
  event::ToolCalled called{line.id, std::move(name), std::move(line.body.text), std::move(line.subject)};
  called.is_nested = is_nested;
  if (is_nested) {
    out.emit(std::move(called));
  } else {
    out.reply({});
    out.call(std::move(called));
  }
  out.emit(event::ToolReturned{.call_id = line.id, .is_error = line.has_failed, .is_synthetic = true});
}

}  // namespace

bool is_tool_call(const Line& line) {
  return !line.is_event && !line.unknown_kind && line.kind.ends_with("_call");
}

void ToolCalls::read(Line& line, EventWriter& out) {
  if (line.kind == "web_search_call" || line.kind == "web_search_end" || line.kind == "WebSearch") {
    read_web_search(line, out);
  } else if (line.is_event) {
    read_event(line, out);
  } else if (line.kind == "image_generation_call") {
    emit_finished_call(line, name_of(line), /*is_nested=*/false, out);
  } else if (is_tool_call(line)) {
    read_call(line, out);
  } else if (line.kind.ends_with("_call_output") || line.kind == "tool_search_output") {
    read_output(line, out);
  }
}

void ToolCalls::begin_turn() {
  is_latest_running = false;
  failed_ids.clear();
  unpaired_search_events = 0;
}

/// In code mode, an event's own id is not that of any call that the model made.
void ToolCalls::read_event(Line& line, EventWriter& out) {
  constexpr std::size_t kMaxFailedCalls = 1000;
  if (line.exit_code) exit_code = line.exit_code;
  if (line.has_failed && failed_ids.size() < kMaxFailedCalls)
    failed_ids.push_back(digest_of(line.id.starts_with("exec-") ? latest_id : line.id));
  for (event::FileTouched& touched : line.files) {
    touched.call_id = latest_id;
    out.emit(std::move(touched));
  }
}

void ToolCalls::read_call(Line& line, EventWriter& out) {
  latest_id = line.id;
  is_latest_running = true;
  exit_code.reset();
  std::string subject = subject_of(line);
  out.reply({});
  event::ToolCalled called{line.id, name_of(line), std::move(line.body.text), std::move(subject)};
  called.role = role_of_tool(called.name);
  if (called.role == ToolRole::Command) called.timeout_milliseconds = timeout_in_arguments(called.arguments);
  out.call(std::move(called));
}

void ToolCalls::read_output(Line& line, EventWriter& out) {
  event::ToolReturned returned{line.id, std::move(line.body.text), line.body.attachments};
  if (line.id == latest_id) is_latest_running = false;
  // In code mode, the output does not give the exit code.
  if (line.kind == "custom_tool_call_output" && line.id == latest_id) returned.exit_code = exit_code;
  unwrap_output(returned);
  note_outcome_in_text(returned);
  const bool has_event_failed = std::erase(failed_ids, digest_of(line.id)) > 0;
  returned.is_error |= has_event_failed || line.has_failed || returned.exit_code.has_value();
  if (!line.ordinal) note_patched_files(returned, out);

  event::Answered answer{line.id, answers_in(returned.text)};
  out.result(std::move(returned));
  if (!answer.text.empty()) out.emit(std::move(answer));
}

void ToolCalls::read_web_search(Line& line, EventWriter& out) {
  const std::int64_t change = line.is_event ? 1 : -1;
  const bool is_second_of_pair = unpaired_search_events * change < 0;
  unpaired_search_events += change;
  if (!is_second_of_pair) emit_finished_call(line, "web_search", line.is_event && is_latest_running, out);
}

}  // namespace wi::codex
