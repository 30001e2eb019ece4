#include "agents/codex/messages.h"

#include <utility>

#include "agents/tool_arguments.h"
#include "base/text.h"

namespace wi::codex {
namespace {

bool is_tool_call(const Line& line) {
  return line.kind == "function_call" || line.kind == "custom_tool_call";
}

std::string subject_of(const Line& call) {
  const std::string& arguments = call.said.text;
  if (call.kind == "function_call") return read_tool_arguments(arguments).subject;
  constexpr std::string_view kFile = " File: ";
  const std::size_t file = call.name == "apply_patch" ? arguments.find(kFile) : std::string::npos;
  const std::size_t start = file == std::string::npos ? 0 : file + kFile.size();
  return arguments.substr(start, arguments.find('\n', start) - start);
}

/// There is no flag for an error, only a line before the command's own output.
std::optional<std::int64_t> exit_code_in(std::string_view output) {
  for (const std::string_view line : split(first_bytes(output, 300), '\n')) {
    if (line.starts_with("Output:")) break;
    for (const std::string_view marker : {"Process exited with code ", "Exit code: "}) {
      if (const std::optional<std::int64_t> code = exit_code_after(marker, line)) return code;
    }
  }
  return std::nullopt;
}

/// Old builds say what a patch did only in its output: "A path", "M path" or "D path".
void note_patched_files(const Line& output, Transcriber& out) {
  constexpr std::string_view kSuccess = "Success. Updated the following files:\n";
  const std::string_view text = output.said.text;
  const std::size_t start = first_bytes(text, 300).find(kSuccess);
  if (output.ordinal || start == std::string_view::npos) return;
  for (const std::string_view line : split(text.substr(start + kSuccess.size()), '\n')) {
    if (line.size() < 3 || line[1] != ' ') break;
    out.emit(event::FileTouched{output.id, std::string(line.substr(2)),
                                line[0] == 'A' ? FileAccess::Created : FileAccess::Changed});
  }
}

/// A prompt is here too, but is taken from its event. Injected text is told from it by its tags.
void transcribe_message(Line line, Transcriber& out) {
  const std::string_view text = trim(line.said.text);
  if (line.role == "assistant") {
    out.reply({std::move(line.said.text)});
  } else if (line.role != "user") {
    out.inject(line.role, std::move(line.said));
  } else if (text.starts_with("# AGENTS.md")) {
    out.inject("AGENTS.md", std::move(line.said));
  } else if (text.starts_with('<') && text.ends_with('>')) {
    const std::string tag(text.substr(1, text.find_first_of(" >") - 1));
    const bool is_codex_tag = tag.find('_') != std::string::npos || tag == "skill";
    if (is_codex_tag) out.inject(tag, std::move(line.said));
  }
}

/// The task's own text is encrypted, so its name is the best title that a subagent has.
void transcribe_task(Line line, Transcriber& out) {
  for (const std::string_view header : split(first_bytes(line.said.text, 300), '\n')) {
    if (header.starts_with("Task name: "))
      out.emit(event::TitleChanged{std::string(header.substr(header.find_last_of("/ ") + 1))});
  }
  out.prompt(std::move(line.id), std::move(line.said));
}

}  // namespace

bool is_model_output(const Line& line) {
  return !line.is_event && (line.kind == "reasoning" || line.role == "assistant" || is_tool_call(line));
}

void transcribe_response_item(Line line, Transcriber& out) {
  if (line.kind == "message") {
    transcribe_message(std::move(line), out);
  } else if (line.kind == "reasoning") {
    out.reply({.reasoning = std::move(line.said.text)});
  } else if (is_tool_call(line)) {
    std::string subject = subject_of(line);
    out.reply({});
    out.call({std::move(line.id), std::move(line.name), std::move(line.said.text), std::move(subject)});
  } else if (line.kind.ends_with("_call_output")) {
    note_patched_files(line, out);
    const std::optional<std::int64_t> exit_code =
        line.exit_code ? line.exit_code : exit_code_in(line.said.text);
    out.result({.call_id = std::move(line.id),
                .text = std::move(line.said.text),
                .attachments = line.said.attachments,
                .is_error = exit_code.has_value(),
                .exit_code = exit_code});
  } else if (line.kind == "agent_message" && line.said.text.starts_with("Message Type: NEW_TASK")) {
    transcribe_task(std::move(line), out);
  } else if (line.kind == "agent_message") {
    out.inject("agent-message", std::move(line.said));
  }
}

}  // namespace wi::codex
