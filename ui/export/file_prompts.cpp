#include "ui/export/file_prompts.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "ui/text.hpp"

namespace descent {
namespace {

QString chosenFile(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};
    QString path = dialog.selectedFiles().front();
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

}  // namespace

QString askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters) {
    QFileDialog dialog(parent, title, QSettings().value("folder").toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useEnding = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useEnding);
    useEnding(filters.front());
    dialog.selectFile(name);
    QString path = chosenFile(dialog);
    if (path.isEmpty() || filters.join("").contains("*." + QFileInfo(path).suffix() + ")", Qt::CaseInsensitive))
        return path;
    // The dialog took the dot of a name such as "lecture 3.1" for the start of an ending.
    path += "." + dialog.defaultSuffix();
    const bool free =
        !QFileInfo::exists(path) ||
        QMessageBox::question(parent, title,
                              asRichText(QObject::tr("%1 exists. Replace it?").arg(QFileInfo(path).fileName()))) ==
            QMessageBox::Yes;
    return free ? path : QString();
}

QString askWhatToOpen(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, QSettings().value("folder").toString(), filter + ";;All files (*)");
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chosenFile(dialog);
}

}  // namespace descent
