#include "features/findings/wording.h"

#include <fmt/format.h>

#include "app/formatting.h"
#include "base/text/text.h"

namespace wi::findings {
namespace {

std::string call_name(const Finding& finding) {
  return finding.subject.empty() ? finding.tool
                                 : fmt::format("{} `{}`", finding.tool, excerpt(finding.subject, 80));
}

struct Habit {
  std::string_view label;
  std::string_view when;
  std::string_view advice;
};

Habit habit_named(std::string_view cause) {
  if (cause == "idle") {
    return {"cache breaks after pauses", "after a pause",
            "A long context is paid for again once its cache has expired. Before a break, compact it or hand "
            "off to a new session."};
  }
  if (cause == "model-switch")
    return {"cache breaks after switching models", "after a switch of model",
            "Switch models at the start of a session, or right after a compaction."};
  if (cause == "tools")
    return {"cache breaks after the tools changed", "after the tools changed",
            "Connect MCP servers and choose the mode before the first prompt."};
  return {"cache breaks after the system prompt changed", "after the system prompt changed",
          "Change instructions and modes between sessions, and keep the time out of the system prompt."};
}

}  // namespace

std::string message_of(const Finding& finding) {
  const std::string times = finding.count == 1 ? "once" : counted(finding.count, "time");
  const std::string size = compact_count(finding.size_tokens);
  const std::string duration = duration_text(finding.milliseconds.value_or(0));
  switch (finding.kind) {
    case FindingKind::Loop:
      return fmt::format("{} {} {} in a row.", call_name(finding),
                         finding.cause == "failing" ? "failed in the same way" : "gave the same result",
                         times);
    case FindingKind::FailingCommand:
      return fmt::format("{} failed {} without passing.", call_name(finding), times);
    case FindingKind::CacheBreak:
      return fmt::format("The cache broke {} {}.", times, habit_named(finding.cause).when);
    case FindingKind::Reread:
      return fmt::format("{} was read again unchanged {}, while its text was still in the context.",
                         finding.subject, times);
    case FindingKind::LargeResult:
      return fmt::format("{} returned ≈{} tokens, which {} then carried.", call_name(finding), size,
                         counted(finding.count, "model call"));
    case FindingKind::UnusedTools:
      return fmt::format("Every request carried ≈{} tokens for {}{} that the model never called.", size,
                         counted(finding.count, "tool"),
                         finding.subject.empty() ? "" : " of the MCP server " + finding.subject);
    case FindingKind::SlowCall:
      return fmt::format("{} took {}, most of {}.{}", call_name(finding), duration,
                         finding.count == 1 ? "its turn" : counted(finding.count, "turn"),
                         finding.cause == "approval"
                             ? " That is past its time limit, so it probably waited for your approval."
                             : "");
    case FindingKind::RetryStorm: break;
  }
  return fmt::format("The model call was tried again {}, which took {}, most of the turn.", times, duration);
}

std::string_view advice_for(const Finding& finding) {
  switch (finding.kind) {
    case FindingKind::Loop:
      return "Stop the agent and tell it what it is missing. `break add --repeats 3` pauses the next run of "
             "identical calls.";
    case FindingKind::FailingCommand:
      return "Run it yourself. If it needs set-up or other flags, put them in the project's instructions.";
    case FindingKind::CacheBreak: return habit_named(finding.cause).advice;
    case FindingKind::Reread:
      return "Ask the agent to use what it has read, or to read only the lines that it needs.";
    case FindingKind::LargeResult:
      return "Have such output filtered or read by a subagent, or compact once it has been used.";
    case FindingKind::UnusedTools:
      return finding.subject.empty() ? "Switch off the tools that this project does not need."
                                     : "Disconnect that server in projects that do not need it.";
    case FindingKind::SlowCall:
      return finding.cause == "approval" ? "Allow the command for good if you trust it, or keep Active now "
                                           "open to hear of such waits."
                                         : "Tell the agent of a narrower command, or to run this one in the "
                                           "background with a time limit.";
    case FindingKind::RetryStorm: break;
  }
  return "Check the provider's status and your rate limit, or run fewer agents at once.";
}

std::string_view label_of(FindingKind kind, std::string_view cause) {
  switch (kind) {
    case FindingKind::Loop: return "loops";
    case FindingKind::FailingCommand: return "commands that kept failing";
    case FindingKind::CacheBreak: return habit_named(cause).label;
    case FindingKind::Reread: return "files read again unchanged";
    case FindingKind::LargeResult: return "carrying large results";
    case FindingKind::UnusedTools: return "tools that were never called";
    case FindingKind::SlowCall:
      return cause == "approval" ? "commands that probably waited for approval" : "slow calls";
    case FindingKind::RetryStorm: break;
  }
  return "retries";
}

}  // namespace wi::findings
