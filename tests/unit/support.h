#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/file.h"
#include "history/history.h"

namespace wi::test {

void write_file(const Path& path, std::string_view content);
void append_file(const Path& path, std::string_view content);

/// Returns one checksummed frame without a content size, as DSH writes them.
std::string zstd_frame(std::string_view content);

std::string repeated(std::string_view text, std::size_t times);

/// Builds the lines of a DSH log, in the given version of the format.
class DshLog {
 public:
  /// `extra_header_members` is JSON for further members of the header, each with a comma before it.
  explicit DshLog(int version = 0, std::string_view extra_header_members = "", std::string_view id = "s1");

  /// Adds an event and returns its sequence number. `extra_members` is JSON for further members of the line,
  /// each with a comma before it.
  std::int64_t event(std::string_view type, std::string_view data, std::string_view extra_members = "");

  void start_turn();
  void end_turn(std::string_view reason = R"({"kind":"completed"})");
  std::int64_t prompt(std::string_view text, std::string_view source_kind = "user");
  /// Adds a reply as a new step. `usage` is empty for a reply that reports none.
  std::int64_t reply(std::string_view text, std::string_view usage = "");
  /// Adds a message of any type. `operation` is the JSON of its `surfaceOp`.
  std::int64_t message(std::string_view type, std::string_view blocks,
                       std::string_view operation = R"("append")");
  void call_tool(std::string_view id, std::string_view name, std::string_view arguments);
  std::int64_t tool_result(std::string_view id, std::string_view text, bool is_error = false,
                           std::string_view operation = R"("append")");
  /// Adds a tool call on a file, and its result.
  std::int64_t use_file(std::string_view tool, std::string_view path, std::string_view result);
  /// Adds a compaction event which says that the messages from `first` to `last` had this many tokens.
  void declare_removal(std::string_view type, std::int64_t first, std::int64_t last, std::int64_t tokens);
  /// Returns the `surfaceOp` that replaces the messages from `first` to `last`.
  std::string replacing(std::int64_t first, std::int64_t last) const;

  std::string text() const;
  /// Returns the session that the program reads from `text()`.
  Session read() const;

  std::vector<std::string> lines;
  /// This is added to the time of later events, which otherwise advances by a millisecond each.
  Time time_passed = 0;

 private:
  int version_;
  std::int64_t seq_ = 0;
  int turn_ = 0;
  int step_ = 0;
};

std::string text_block(std::string_view text);
std::string usage(std::int64_t input, std::int64_t output, std::int64_t cache_read = 0,
                  std::int64_t cache_write = 0);

Session read_log(std::string_view bytes, std::string_view file_name = "session.jsonl");
std::vector<std::string> warning_codes(const Session& session);

/// Returns every body that the API gives for the session, as one text to compare.
std::string everything_about(const SessionFamily& family);

}  // namespace wi::test
