// In place of core/decimal.cpp: the C library's strtod and printf would add 9 KB to a game's
// download.

#include "core/decimal.hpp"

#include "bridge/call.hpp"

namespace actorfx::detail {

ACTORFX_WASM_IMPORT("host", "readDecimal") double host_read_decimal(const char* text);
/// Returns arguments: the text.
ACTORFX_WASM_IMPORT("host", "writeDecimal")
const double* host_write_decimal(double number, int digits);

double read_decimal(const std::string& text) { return host_read_decimal(text.c_str()); }

std::string write_decimal(double number, int digits) {
  return std::string(web::Arguments(host_write_decimal(number, digits)).text());
}

}  // namespace actorfx::detail
