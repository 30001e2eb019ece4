#include "cli/table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kColumnGap = 2;
constexpr std::size_t kMinShrunkWidth = 12;

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), rows_(1) {
  for (const Column& column : columns_) rows_.front().push_back({column.title, Tone::Faint});
}

void Table::add(std::vector<Cell> row) {
  for (Cell& cell : row) cell.text = printable(cell.text);
  rows_.push_back(std::move(row));
}

std::vector<std::size_t> Table::widths_within(std::size_t max_width) const {
  std::vector<std::size_t> widths(columns_.size());
  for (const std::vector<Cell>& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], column_count(row[i].text));
  }
  for (std::size_t used = std::reduce(widths.begin(), widths.end()) + (kColumnGap * (widths.size() - 1));
       used > max_width; --used) {
    std::size_t* widest = nullptr;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (columns_[i].fit == Fit::Shrink && widths[i] > (widest != nullptr ? *widest : kMinShrunkWidth))
        widest = &widths[i];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

std::string Table::text(const Terminal& terminal) const {
  const std::vector<std::size_t> widths = widths_within(terminal.columns);
  std::string text;
  for (const std::vector<Cell>& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [content, tone] = row[i];
      const std::size_t padding = columns_[i].fit == Fit::Right ? widths[i] - column_count(content) : 0;
      const std::string fitted = fit_to_columns(content, widths[i] - padding);
      line.append(padding, ' ').append(tone ? terminal.paint(*tone, fitted) : fitted).append(kColumnGap, ' ');
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace wi
