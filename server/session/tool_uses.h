#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

constexpr std::size_t kSubjectGraphemes = 200;

enum class ToolStatus : std::uint8_t {
  Pending,  ///< No result in the log: it is running, or it never ended.
  Succeeded,
  Failed,
};

/// One call of a tool and how it went, without its text.
struct ToolUse {
  std::int64_t index = 0;
  Place place;
  Time time = 0;
  std::string call_id;
  std::string name;
  std::string subject;
  std::string file;  ///< Absolute where the working folder is known. Empty if `access` is None.
  FileAccess access = FileAccess::None;
  bool is_nested = false;
  bool is_call = true;  ///< If not, it only records one more file that the call with this id touched.

  ToolStatus status = ToolStatus::Pending;
  std::optional<std::int64_t> exit_code;
  std::optional<std::int64_t> milliseconds;
  std::optional<std::int64_t> item_id;  ///< Of its result in the model's context.
  std::int64_t tokens = 0;              ///< That result's, as it was returned.
  Digest digest = 0;

  static ToolUse begin(const event::ToolCalled& called, Time time, const Place& place);
  void end(const event::ToolReturned& returned, Time end_time);
};

/// Pairs tool calls with their results.
struct ToolUsesFold {
  std::int64_t count = 0;
  std::vector<ToolUse> pending;
  std::vector<ToolUse> finished;  ///< Those finished since `take_uses`. Not part of the saved state.

  /// `cwd` is the session's working folder at this event.
  void apply(const Event& event, const Place& place, const std::optional<std::string>& cwd);
  /// The uses finished since the last time and the pending ones, in the order of their calls.
  std::vector<ToolUse> take_uses();

 private:
  void finish(std::vector<ToolUse>::iterator first, std::vector<ToolUse>::iterator last);
};

/// What the agent did, summed over its tool uses.

struct ToolTotals {
  std::string name;
  std::int64_t calls = 0;
  std::int64_t failures = 0;
  std::int64_t non_zero_exits = 0;
  std::optional<std::int64_t> milliseconds;  ///< Of the calls whose time is known. Parallel ones each count.
  std::int64_t tokens = 0;

  void add(const ToolUse& use);
};

struct ToolReport {
  ToolTotals all;                   ///< A nested call's time counts only as part of the call that made it.
  std::vector<ToolTotals> by_tool;  ///< The most tokens first.
};

ToolReport report_tools(std::span<const ToolUse> uses);

struct TouchedFile {
  std::string path;
  FileAccess mark = FileAccess::Read;  ///< Created beats changed, which beats read.
  std::int64_t reads = 0;
  std::int64_t unchanged_rereads = 0;  ///< Reads that returned just what an earlier one had.
  std::int64_t writes = 0;
  std::vector<const ToolUse*> uses;
};

/// From the uses that succeeded, in the order of the paths.
std::vector<TouchedFile> touched_files(std::span<const ToolUse> uses);

}  // namespace wi
