// The formats that the export dialog offers.
#pragma once

#include <QString>
#include <vector>

namespace descent {

struct ExportFormat {
    const char* purpose;
    QString filter;  ///< For the file dialog, such as "PDF (*.pdf)".
    const char* help;

    [[nodiscard]] QString ending() const { return filter.section('*', 1).chopped(1); }
};

const std::vector<ExportFormat>& exportFormats();

}  // namespace descent
