#include "ui/export/export_progress.hpp"

#include <QCoreApplication>
#include <QProgressDialog>

#include "core/base/errors.hpp"

namespace descent {

void withProgress(QWidget* parent, const QString& text, const std::function<void(const ReportProgress&)>& work) {
    QProgressDialog dialog(text, QObject::tr("Cancel"), 0, 1000, parent);
    dialog.setObjectName("export.progress");
    dialog.setWindowTitle(QObject::tr("Export"));
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    QObject::connect(&dialog, &QDialog::rejected, &dialog, &QProgressDialog::cancel);
    dialog.show();
    work([&](double share) {
        dialog.setValue(qRound(1000 * share));
        QCoreApplication::processEvents();
        if (dialog.wasCanceled()) throw Stopped();
    });
}

}  // namespace descent
