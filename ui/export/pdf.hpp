#pragma once

#include <iosfwd>
#include <string>

namespace throng::exports {

/// Makes Qt ready to set text without a display, unless the program has a QGuiApplication. Call it on the
/// main thread.
void startTypesetter();

/// False in a build without Qt.
bool hasTypesetter();

/// Sets HTML, of the kind that Qt knows, on pages of A4. Each has `imprint` and its number at the foot.
void writePdf(std::ostream& out, const std::string& html, const std::string& title,
              const std::string& imprint);

}  // namespace throng::exports
