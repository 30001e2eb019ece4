#include "breakpoints/call.h"

#include "agents/tool_arguments.h"
#include "base/redaction.h"
#include "base/text.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kEscapeBytes = 6;

/// Whether `text` starts with the escape of a surrogate whose second digit is among `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
  return text.size() >= kEscapeBytes && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

}  // namespace

std::string Call::summary() const {
  if (!gate.empty()) return "the gate " + gate + (task_id.empty() ? "" : " of " + task_id);
  const std::string subject = read_tool_arguments(arguments).subject;
  return excerpt(tool + ": " + redacted(first_bytes(subject.empty() ? arguments : subject, 4096)), 200);
}

bool Call::has_readable_arguments() const {
  return arguments.empty() || texts_in_arguments(arguments) != arguments;  // which gives back what is no JSON
}

std::string without_lone_surrogates(std::string json) {
  for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    const std::string_view rest = std::string_view(json).substr(at);
    const bool is_high = starts_with_surrogate(rest, "89abAB");
    if (is_high && starts_with_surrogate(rest.substr(kEscapeBytes), "cdefCDEF")) {
      at += kEscapeBytes;
    } else if (is_high || starts_with_surrogate(rest, "cdefCDEF")) {
      json.replace(at, kEscapeBytes, "\\ufffd");
    }
  }
  return json;
}

}  // namespace wi::breakpoints
