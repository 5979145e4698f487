#pragma once

#include <string>

// What differs between systems in how a program meets its terminal.

namespace actorfx::cli {

/// From now on Ctrl-C says so, and output is UTF-8 with plain line feeds.
void set_up_terminal();
bool stderr_is_terminal();

/// While true, Ctrl-C is noted and does not end the program.
void put_off_interrupts(bool put_off);
bool was_interrupted();
/// If an interrupt was put off, ends the program by it, as shells expect.
void end_if_interrupted();

#ifdef _WIN32
std::string to_utf8(const wchar_t* text);
#endif

}  // namespace actorfx::cli
