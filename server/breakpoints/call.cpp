#include "breakpoints/call.h"

#include "agents/tool_arguments.h"
#include "base/redaction.h"
#include "base/text.h"

namespace wi::breakpoints {

std::string Call::summary() const {
  if (!gate.empty()) return "the gate " + gate + (task_id.empty() ? "" : " of " + task_id);
  const std::string subject = read_tool_arguments(arguments).subject;
  return excerpt(tool + ": " + redacted(first_bytes(subject.empty() ? arguments : subject, 4096)), 200);
}

}  // namespace wi::breakpoints
