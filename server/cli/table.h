#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/terminal.h"

namespace wi {

/// Prints rows in columns that are as wide as their content. A cell may hold any text from a log.
class Table {
 public:
  enum class Fit : std::uint8_t {
    Left,
    Right,
    Shrink,  ///< The column is aligned left, and cut if the terminal is too narrow.
  };

  struct Column {
    std::string title;
    Fit fit = Fit::Left;
  };

  struct Cell {
    std::string text;
    std::optional<Tone> tone;
  };

  explicit Table(std::vector<Column> columns);

  void add(std::vector<Cell> row);
  std::string text(const Terminal& terminal) const;

 private:
  std::vector<std::size_t> widths_within(std::size_t max_width) const;

  std::vector<Column> columns_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace wi
