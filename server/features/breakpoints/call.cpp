#include "features/breakpoints/call.h"

#include "agents/common/tool_arguments.h"
#include "base/text/redaction.h"
#include "base/text/text.h"

namespace wi::breakpoints {

std::string PendingCall::summary() const {
  if (!gate.empty()) return "the gate " + gate + (task_id.empty() ? "" : " of " + task_id);
  const std::string subject = read_tool_arguments(arguments).subject;
  return excerpt(tool + ": " + redacted(first_bytes(subject.empty() ? arguments : subject, 4096)), 200);
}

}  // namespace wi::breakpoints
