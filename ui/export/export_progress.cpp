#include "ui/export/export_progress.hpp"

#include <QCoreApplication>
#include <QProgressDialog>

#include "core/base/errors.hpp"

namespace descent {

void withProgress(QWidget* parent, const QString& text, const std::function<void(const Advance&)>& work) {
    QProgressDialog progress(text, QObject::tr("Cancel"), 0, 1000, parent);
    progress.setObjectName("export.progress");
    progress.setWindowTitle(QObject::tr("Export"));
    progress.setWindowModality(Qt::ApplicationModal);
    progress.setAutoReset(false);
    QObject::connect(&progress, &QDialog::rejected, &progress, &QProgressDialog::cancel);
    progress.show();
    work([&](double share) {
        progress.setValue(qRound(1000 * share));
        QCoreApplication::processEvents();
        if (progress.wasCanceled()) throw Stopped();
    });
}

}  // namespace descent
