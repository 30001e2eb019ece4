#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session/tool_uses.h"

/// What the agent did, summed over its tool uses.
namespace wi {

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
