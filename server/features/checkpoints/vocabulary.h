#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Defines the headings and labels of the `_project_specs/session/` convention, and the few that this program
/// adds.
namespace wi::checkpoints {

enum class Language : std::uint8_t { English, Chinese };

/// A heading, label or phrase in both languages.
struct Term {
  /// The API calls it by this name. It is "" for a term that the API does not name.
  std::string_view key;
  std::string_view english;
  std::string_view chinese;

  std::string in(Language language) const {
    return std::string(language == Language::Chinese ? chinese : english);
  }
  /// Returns the language in which `text` is this term, or nothing. Letter case, spaces and punctuation are
  /// ignored.
  std::optional<Language> language_of(std::string_view text) const;
  bool matches(std::string_view text) const { return language_of(text).has_value(); }
  /// Returns "**Label**: value", with this term as the label.
  std::string label_for(std::string_view value, Language language) const;
};

/// Fills the braces of `pattern` with `values`.
std::string phrase(const Term& pattern, Language language, const auto&... values) {
  return fmt::format(fmt::runtime(pattern.in(language)), values...);
}

/// Returns the one of `terms` that `text` matches, or null.
const Term* term_named(std::string_view text, std::span<const Term> terms);

namespace term {

constexpr Term kStateTitle{"", "Current Session State", "当前会话状态"};
constexpr Term kLastUpdated{"", "Last updated", "最后更新"};
constexpr Term kActiveTask{"activeTask", "Active Task", "活动任务"};
constexpr Term kStatus{"status", "Current Status", "当前状态"};
constexpr Term kSummary{"summary", "Context Summary", "上下文摘要"};
constexpr Term kFiles{"files", "Files Being Modified", "正在修改的文件"};
constexpr Term kNextSteps{"nextSteps", "Next Steps", "下一步"};
constexpr Term kKeyContext{"keyContext", "Key Context to Preserve", "要保留的关键上下文"};
constexpr Term kResume{"resume", "Resume Instructions", "恢复指令"};
inline constexpr std::array kStateSections{kActiveTask, kStatus,     kSummary, kFiles,
                                           kNextSteps,  kKeyContext, kResume};

constexpr Term kPhase{"phase", "Phase", "阶段"};
constexpr Term kProgress{"progress", "Progress", "进展"};
constexpr Term kBlockers{"blockers", "Blocking Issues", "阻塞问题"};
inline constexpr std::array kStatusLabels{kPhase, kProgress, kBlockers};
constexpr Term kNone{"", "None", "无"};
constexpr Term kLeadIn{"", "To continue this work:", "继续这项工作："};

constexpr Term kFile{"", "File", "文件"};
constexpr Term kFileStatus{"", "Status", "状态"};
constexpr Term kNotes{"", "Notes", "笔记"};
constexpr Term kCreated{"", "Created", "创建"};
constexpr Term kModified{"", "Modified", "修改"};

constexpr Term kDecisionsTitle{"", "Decision Log", "决策日志"};
constexpr Term kDecision{"decision", "Decision", "决策"};
constexpr Term kOptions{"options", "Options Considered", "考虑的选项"};
inline constexpr std::array kDecisionLabels{
    kDecision,
    Term{"context", "Context", "上下文"},
    kOptions,
    Term{"choice", "Choice", "选择"},
    Term{"reasoning", "Reasoning", "理由"},
    Term{"tradeOffs", "Trade-offs", "权衡"},
    Term{"references", "References", "参考"},
};

constexpr Term kLandmarksTitle{"", "Code Landmarks", "代码地标"};
constexpr Term kPatterns{"pattern", "Key Patterns", "关键模式"};
constexpr Term kGotchas{"gotcha", "Gotchas & Non-Obvious Behavior", "陷阱和非明显行为"};
inline constexpr std::array kLandmarkSections{
    Term{"entry", "Entry Points", "入口点"}, Term{"logic", "Core Business Logic", "核心业务逻辑"},
    Term{"config", "Configuration", "配置"}, kPatterns,
    Term{"testing", "Testing", "测试"},      kGotchas,
};
constexpr Term kLocation{"", "Location", "位置"};
constexpr Term kExampleLocation{"", "Example Location", "示例位置"};

}  // namespace term
}  // namespace wi::checkpoints
