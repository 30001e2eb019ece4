#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wi::breakpoints {

/// The words of `--command`: a program, perhaps a subcommand, and other arguments that must be there. Each
/// may be a glob.
class CommandPattern {
 public:
  /// `BreakRule` has checked that `pattern` is a list of words.
  explicit CommandPattern(const std::string& pattern);

  /// `words` are a program and its arguments.
  bool matches(std::span<const std::string> words) const;
  /// This is for a script that cannot be parsed. True if the pattern's words are in it, in their order.
  bool matches_text(std::string_view script) const;

 private:
  bool has_operands(const std::string& program, std::span<const std::string> arguments) const;

  std::string program_;
  std::vector<std::string> operands_;
  std::vector<std::string> options_;
};

}  // namespace wi::breakpoints
