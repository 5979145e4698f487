#include "core/decimal.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace actorfx::detail {

double read_decimal(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

std::string write_decimal(double number, int digits) {
  std::array<char, 32> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, number);
  return buffer.data();
}

}  // namespace actorfx::detail
