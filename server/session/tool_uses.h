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
constexpr std::size_t kMaxPathBytes = 4096;

/// Resolves the path as text only, since the file may be gone or on another machine.
std::string absolute_file(const std::string& path, const std::optional<std::string>& cwd);

enum class ToolStatus : std::uint8_t {
  Pending,  ///< The log has no result: the call is running, or it never ended.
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
  /// The path is absolute if the working folder is known. It is empty if `access` is `None`.
  std::string file;
  FileAccess access = FileAccess::None;
  bool is_nested = false;
  /// False if this only records one more file that the call with this id touched.
  bool is_call = true;
  ToolRole role = ToolRole::Other;
  /// It is the same for calls that ask for the same thing. A command's other arguments, such as a description
  /// of it, make no difference.
  Digest request = 0;
  std::int64_t timeout_milliseconds = 0;  ///< It is 0 unless the model asked for a time limit.

  ToolStatus status = ToolStatus::Pending;
  std::optional<std::int64_t> exit_code;
  std::optional<std::int64_t> milliseconds;
  std::optional<std::int64_t> item_id;  ///< The id of its result in the model's context.
  std::int64_t tokens = 0;              ///< The size of its result before any pruning.
  Digest digest = 0;
  Digest outcome = 0;  ///< It is the same for results that differ only in their times.
  std::string error;   ///< A failed call keeps the line of its output that says why.

  /// True for a command that exited with an error too, which is no failure of the tool itself.
  bool has_failed() const { return status == ToolStatus::Failed || exit_code.has_value(); }
  bool waits_for_person() const { return role == ToolRole::Question || role == ToolRole::PlanReview; }

  static ToolUse begin(const event::ToolCalled& called, Time time, const Place& place);
  void end(const event::ToolReturned& returned, Time end_time);
};

/// Returns the subject without a last word that shortening may have cut, since the start of a key would
/// escape redaction.
std::string subject_in_whole_words(const ToolUse& use);

/// Pairs tool calls with their results.
struct ToolUsesFold {
  std::int64_t count = 0;
  std::vector<ToolUse> pending;
  /// The uses that have finished since `take_uses`. They are not part of the saved state.
  std::vector<ToolUse> finished;

  /// `cwd` is the session's working folder at this event.
  void apply(const Event& event, const Place& place, const std::optional<std::string>& cwd);
  /// Returns the uses that have finished since the last time and the pending ones, in call order.
  std::vector<ToolUse> take_uses();

 private:
  void finish(std::vector<ToolUse>::iterator first, std::vector<ToolUse>::iterator last);
};

/// The sums over the uses of one tool, or of all tools.
struct ToolTotals {
  std::string name;
  std::int64_t calls = 0;
  std::int64_t failures = 0;
  std::int64_t non_zero_exits = 0;
  /// It sums the calls whose duration is known. Parallel calls each count in full.
  std::optional<std::int64_t> milliseconds;
  std::int64_t tokens = 0;

  void add(const ToolUse& use);
};

struct ToolReport {
  ToolTotals all;                   ///< A nested call's time counts only as part of the call that made it.
  std::vector<ToolTotals> by_tool;  ///< The tool with the most tokens comes first.
};

ToolReport report_tools(std::span<const ToolUse> uses);

struct TouchedFile {
  std::string path;
  FileAccess mark = FileAccess::Read;  ///< `Created` outranks `Changed`, which outranks `Read`.
  std::int64_t reads = 0;
  /// This many reads returned exactly what an earlier one had.
  std::int64_t unchanged_rereads = 0;
  std::int64_t writes = 0;
  std::vector<const ToolUse*> uses;
};

/// Returns the files that successful uses touched, sorted by path.
std::vector<TouchedFile> touched_files(std::span<const ToolUse> uses);

}  // namespace wi
