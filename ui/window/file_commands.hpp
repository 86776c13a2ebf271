// Opening, saving and exporting, with the prompts that keep work from being lost.
#pragma once

#include <QWidget>

#include "ui/document/computation.hpp"
#include "ui/export/file_prompts.hpp"

namespace descent {

class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(QWidget& window, Document& document, Computation& computation);

    /// The opening curve without its words, to build on.
    void startNew();
    void open();
    /// A preset's name, a study file or an exported figure; data and lessons are passed on.
    void openPath(const QString& path);
    /// What a crash left. Returns whether it is now the open study.
    bool restore(const QString& path);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void exportRuns();
    bool exportRunsTo(const SaveTarget& target);
    void exportPng();
    /// Whether the results are those of the current study; if not, `failed` says why.
    bool mayExport();

    /// Asks about unsaved changes and results; false if the user cancels.
    bool mayDiscard();
    /// Whether changes are only play, as in a lesson, and not worth asking about.
    void setDisposable(bool disposable) { disposable_ = disposable; }
    /// Unsaved results are worth a question once they have taken this long.
    void askAboutResultsAfter(double seconds) { secondsWorthAsking_ = seconds; }
    /// Runs the action and returns whether it succeeded. If it throws an error, `failed` is emitted with the message.
    bool attempt(const std::function<void()>& action);
    static QStringList recentFiles();
    static void remember(const QString& path);
    /// Where Save may write: not to a figure.
    static QString savePathFor(const QString& opened);

signals:
    void failed(const QString& reason);
    void succeeded(const QString& what);
    /// Before the document changes to a study that was asked for here.
    void opening();
    /// Before it is decided whether the study holds anything to lose.
    void aboutToDiscard();
    /// What was to be opened is no study.
    void dataChosen(const QStringList& paths);
    void lessonChosen(const QString& path);

private:
    QWidget& window_;
    Document& document_;
    Computation& computation_;
    bool disposable_ = false;
    double secondsWorthAsking_ = 30;
};

inline const char* const outdatedNotice =
    "The saved results come from another version of the numerics, so they are being computed again.";

}  // namespace descent
