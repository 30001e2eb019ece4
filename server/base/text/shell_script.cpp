#include "base/text/shell_script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/text/text.h"

namespace wi {
namespace {

constexpr int kMaxScriptNesting = 40;
constexpr std::size_t kMaxFolders = 100;

struct NotUnderstood : std::runtime_error {
  NotUnderstood() : std::runtime_error("the script is not understood") {}
};

bool is_listed(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list, ' '), word) > 0;
}

bool is_assignment(std::string_view word) {
  const auto is_name_part = [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; };
  const std::string_view rest(std::ranges::find_if_not(word, is_name_part), word.end());
  return rest.size() < word.size() && (rest.starts_with('=') || rest.starts_with("+="));
}

/// A program that runs the command in its arguments.
struct Wrapper {
  std::string_view names;
  std::string_view options_with_value;
  std::size_t operands = 0;  ///< This many words come between its options and the command.
  bool joins_words = false;  ///< True if it hands the rest to a shell as one script.
};

constexpr std::array kWrappers{
    Wrapper{"sudo doas", "-u -g -h -p -C -D -R -T -U --user --group --chdir"},
    Wrapper{"env", "-u -C --unset --chdir"},
    Wrapper{"timeout gtimeout", "-s -k --signal --kill-after", 1},
    Wrapper{"flock", "-w -E --timeout", 1},
    Wrapper{"nice ionice", "-n -c --adjustment"},
    Wrapper{"stdbuf", "-i -o -e"},
    Wrapper{"time", "-f -o"},
    Wrapper{"exec", "-a"},
    Wrapper{"xargs", "-I -n -L -P -d -a -E -s"},
    Wrapper{"command builtin nohup setsid chronic caffeinate unbuffer npx bunx uvx proxychains proxychains4",
            ""},
    Wrapper{"eval", "", 0, true},
    Wrapper{"watch", "-n --interval", 0, true},
    Wrapper{"ssh", "-p -i -l -o -F -J -L -R -D", 1, true},
};

class ScriptParser {
 public:
  ScriptParser(std::string_view script, std::vector<ShellCommand>& commands, std::vector<std::string> folders,
               int nesting)
      : rest_(script), commands_(commands), folders_(std::move(folders)), nesting_(nesting) {}

  /// Reads commands up to the end or, if `is_in_parentheses`, up to the closing one.
  void read_list(bool is_in_parentheses = false) {
    if (++nesting_ > kMaxScriptNesting) throw NotUnderstood();
    ShellCommand command;
    for (bool is_closed = false; !is_closed;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
      if (rest_.empty()) {
        if (is_in_parentheses) throw NotUnderstood();
        break;
      }
      if (take("\\\n")) continue;
      if (rest_.starts_with('#')) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (read_redirection(command)) {
        continue;
      } else if (const char next = rest_.front();
                 std::string_view(";&|()\n").find(next) == std::string_view::npos) {
        add_word(read_word(), command);
      } else {
        rest_.remove_prefix(1);
        is_closed = end_command(std::exchange(command, {}), next) && is_in_parentheses;
      }
    }
    finish(std::move(command));
    --nesting_;
  }

 private:
  struct HereDocument {
    std::string delimiter;
    bool is_quoted = false;
    bool is_script = false;
  };

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_until(char end) {
    const std::size_t length = rest_.find(end);
    if (length == std::string_view::npos) throw NotUnderstood();
    return std::exchange(rest_, rest_.substr(length + 1)).substr(0, length);
  }

  /// Returns true if `separator` closes the parentheses that the list is in, and not a pattern of `case`.
  bool end_command(ShellCommand command, char separator) {
    // The parentheses of an array hold values.
    if (separator == '(' && !command.texts.empty() && command.words.empty() &&
        command.texts.back().ends_with('=')) {
      command.texts.emplace_back(take_until(')'));
      finish(std::move(command));
      return false;
    }
    finish(std::move(command));
    is_piped_ = separator == '|' && !take("|");
    if (separator == '\n') read_here_documents();
    if (separator == '(') read_subshell();
    return separator == ')' && open_cases_ == 0;
  }

  void read_subshell() {
    const std::vector<std::string> outer_folders = folders_;
    const int outer_cases = std::exchange(open_cases_, 0);
    read_list(/*is_in_parentheses=*/true);
    folders_ = outer_folders;
    open_cases_ = outer_cases;
  }

  void read_script(std::string_view script) {
    ScriptParser(script, commands_, folders_, nesting_).read_list();
  }

  /// Reads what starts with "$", a backtick or a backslash, or else one character.
  void read_expansion(std::string& word, bool is_quoted) {
    if (take("$(")) {
      read_subshell();
      word += "$()";
    } else if (take("`")) {
      read_script(take_until('`'));
      word += "$()";
    } else if (take("\\\n")) {
      return;
    } else {
      const bool is_escape =
          rest_.size() > 1 && rest_.front() == '\\' &&
          (!is_quoted || std::string_view("$`\"\\").find(rest_[1]) != std::string_view::npos);
      if (is_escape) rest_.remove_prefix(1);
      word += rest_.front();
      rest_.remove_prefix(1);
    }
  }

  std::string read_word() {
    std::string word;
    while (!rest_.empty()) {
      if (take("<(") || take(">(")) {
        read_subshell();
        word += "$()";
      } else if (std::string_view(" \t\r\n;&|()<>").find(rest_.front()) != std::string_view::npos) {
        break;
      } else if (take("'")) {
        word += take_until('\'');
      } else if (const char quote = take("$'") ? '\'' : take("\"") ? '"' : '\0'; quote != '\0') {
        read_quoted(quote, word);
      } else {
        read_expansion(word, /*is_quoted=*/false);
      }
    }
    return word;
  }

  void read_quoted(char quote, std::string& word) {
    while (!take({&quote, 1})) {
      if (rest_.empty()) throw NotUnderstood();
      if (quote == '"' || rest_.front() == '\\') {
        read_expansion(word, quote == '"');
      } else {
        word += std::exchange(rest_, rest_.substr(1)).front();
      }
    }
  }

  bool read_redirection(ShellCommand& command) {
    const std::string_view from_operator =
        rest_.substr(std::min(rest_.find_first_not_of("0123456789"), rest_.size()));
    if (from_operator.starts_with("<(") || from_operator.starts_with(">(")) return false;
    constexpr auto kOperators = std::to_array<std::string_view>(
        {"<<<", "<<-", "<<", "&>>", "&>", ">>", ">&", "<&", ">|", "<>", ">", "<"});
    const auto* const found = std::ranges::find_if(
        kOperators, [&](std::string_view each) { return from_operator.starts_with(each); });
    if (found == kOperators.end()) return false;
    rest_ = from_operator.substr(found->size());
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    const std::string_view from_target = rest_;
    std::string target = read_word();
    const bool is_for_shell = std::ranges::any_of(command.words, is_shell);
    if (*found == "<<" || *found == "<<-") {
      const bool is_quoted = from_target.size() - rest_.size() > target.size();
      here_documents_.push_back({std::move(target), is_quoted, is_for_shell});
    } else if (*found == "<<<" && is_for_shell) {
      read_script(target);
    } else if (!found->ends_with('&')) {
      (found->starts_with('<') ? command.texts : command.written_files).push_back(std::move(target));
    }
    return true;
  }

  void read_here_documents() {
    for (const HereDocument& document : std::exchange(here_documents_, {})) {
      std::string body;
      while (!rest_.empty()) {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        if (trim(line) == document.delimiter) break;
        body.append(line).push_back('\n');
      }
      if (document.is_script) {
        read_script(body);
      } else if (!document.is_quoted) {
        std::string expanded;
        for (ScriptParser inner(body, commands_, folders_, nesting_); !inner.rest_.empty();)
          inner.read_expansion(expanded, /*is_quoted=*/true);
      }
      commands_.push_back({.texts = {std::move(body)}, .folders = folders_});
    }
  }

  void add_word(std::string word, ShellCommand& command) {
    if (command.words.empty()) {
      open_cases_ = std::max(0, open_cases_ + (word == "case" ? 1 : 0) - (word == "esac" ? 1 : 0));
      if (is_listed(word, "if then elif else fi while until do done esac ! { }")) return;
      if (is_assignment(word)) return command.texts.push_back(std::move(word));
    }
    // The body of `function NAME { … }` begins a new command.
    if (word == "{" && !command.words.empty() && command.words.front() == "function")
      return command.words.clear();
    command.words.push_back(std::move(word));
  }

  static bool is_shell(const std::string& word) {
    return is_listed(program_name(word), "sh bash zsh dash ksh fish su pwsh powershell");
  }

  void finish(ShellCommand command) {
    if (command.words.empty() && command.texts.empty() && command.written_files.empty()) return;
    command.folders = folders_;
    const std::vector<std::string> words = command.words;
    commands_.push_back(std::move(command));
    if (words.empty()) return;
    if (words.front() == "cd" || words.front() == "pushd") {
      if (folders_.size() == kMaxFolders) throw NotUnderstood();
      folders_.push_back(words.size() == 1 ? "~" : words.back());
    }
    if (++nesting_ > kMaxScriptNesting) throw NotUnderstood();
    read_inner_commands(words);
    --nesting_;
  }

  void read_inner_commands(std::span<const std::string> words) {
    const std::string program = program_name(words.front());
    const auto run = [&](auto first, auto end) { finish({{first, end}}); };
    const auto is_script_option = [](const std::string& word) {
      return ascii_lowercase(word) == "-command" ||
             (word.starts_with('-') && !word.starts_with("--") && word.find('c') != std::string::npos);
    };
    if (is_shell(words.front())) {
      const auto option = std::ranges::find_if(words, is_script_option);
      const auto is_operand = [](const std::string& word) { return !word.starts_with('-'); };
      const auto script =
          std::find_if(option == words.end() ? words.begin() + 1 : option, words.end(), is_operand);
      if (option != words.end() && script != words.end()) read_script(*script);
      // What is piped into a shell is a script that only the run would show.
      if (script == words.end() && is_piped_) throw NotUnderstood();
    } else if (program == "find") {
      const auto option = std::ranges::find_if(
          words, [](const std::string& word) { return is_listed(word, "-exec -execdir -ok"); });
      if (option != words.end()) run(option + 1, words.end());
    } else if (words.size() > 2 && is_listed(program, "uv poetry pipenv bundle pnpm yarn npm") &&
               is_listed(words[1], "run exec dlx")) {
      run(words.begin() + 2, words.end());
    } else if (program != "command" || words.size() < 2 || !is_listed(words[1], "-v -V")) {
      read_wrapped_command(program, words.subspan(1));
    }
  }

  void read_wrapped_command(const std::string& program, std::span<const std::string> words) {
    const auto* const wrapper =
        std::ranges::find_if(kWrappers, [&](const Wrapper& each) { return is_listed(program, each.names); });
    if (wrapper == kWrappers.end()) return;
    std::size_t at = 0;
    for (std::size_t operands = wrapper->operands; at < words.size(); ++at) {
      if (program == "env" && words[at] == "-S")
        return read_script(fmt::to_string(fmt::join(words.subspan(at + 1), " ")));
      if (words[at].starts_with('-')) {
        at += is_listed(words[at], wrapper->options_with_value) ? 1U : 0U;
      } else if (!is_assignment(words[at]) && operands-- == 0) {
        break;
      }
    }
    if (at >= words.size()) return;
    if (wrapper->joins_words) return read_script(fmt::to_string(fmt::join(words.subspan(at), " ")));
    finish({{words.begin() + static_cast<std::ptrdiff_t>(at), words.end()}});
  }

  std::string_view rest_;
  std::vector<ShellCommand>& commands_;
  std::vector<std::string> folders_;
  std::vector<HereDocument> here_documents_;
  int nesting_;
  int open_cases_ = 0;
  bool is_piped_ = false;
};

}  // namespace

std::optional<std::vector<ShellCommand>> commands_in_script(std::string_view script) {
  std::vector<ShellCommand> commands;
  try {
    ScriptParser(script, commands, {}, 0).read_list();
  } catch (const NotUnderstood&) {
    return std::nullopt;
  }
  return commands;
}

std::string program_name(std::string_view word) {
  std::string name = ascii_lowercase(word.substr(word.find_last_of("/\\") + 1));
  if (name.ends_with(".exe")) name.resize(name.size() - 4);
  return name;
}

}  // namespace wi
