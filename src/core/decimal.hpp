#pragma once

#include <string>

// Stand-ins for <charconv>, whose floats some standard libraries that games build with lack. They
// are a file of their own so that a web game's module can take the browser's in their place.

namespace actorfx::detail {

/// The nearest double to a number that is spelled as `write_decimal` spells it.
double read_decimal(const std::string& text);
/// Rounded to this many significant digits, with the locale's decimal mark and no trailing zeros.
std::string write_decimal(double number, int digits);

}  // namespace actorfx::detail
