#include "ui/window/progress_line.hpp"

#include <QHBoxLayout>

#include "core/tasks/data/data_files.hpp"
#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

QString duration(double seconds) {
    if (seconds < 90) return QString("%1 s").arg(std::max(1.0, std::round(seconds)));
    return seconds < 5400 ? QString("%1 min").arg(std::round(seconds / 60))
                          : QString("%1 h").arg(std::round(seconds / 360) / 10);
}

}  // namespace

ProgressLine::ProgressLine(Computation& computation) : computation_(computation) {
    describe(bar_, "progress", tr("Progress"), tr("The share of the study's fits that are finished."));
    bar_->setTextVisible(false);
    bar_->setFixedSize(120, 8);
    text_->setObjectName("progress.text");
    text_->setTextFormat(Qt::PlainText);
    auto* note = new QLabel(tr("Drag on the plot to inspect · wheel zooms · right-drag pans · double-click resets"));
    note->setForegroundRole(QPalette::PlaceholderText);
    note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(bar_);
    for (QLabel* label : {text_, note}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->addWidget(label, label == text_ ? 1 : 2);
    }
    connect(&computation, &Computation::updated, this, &ProgressLine::refresh);
    connect(&watch_, &QTimer::timeout, this, [this] {
        refresh();
        if (!BackgroundTask::anyBusy() && (computation_.current() || !computation_.running())) watch_.stop();
    });
    watchReading();
}

void ProgressLine::refresh() {
    if (const auto reading = file_being_read()) {
        bar_->setMaximum(100);
        bar_->setValue(qRound(100 * reading->share));
        return text_->setText(tr("Reading %1…").arg(qt(reading->name)));
    }
    const Progress& progress = computation_.progress();
    bar_->setMaximum(std::max(1, static_cast<int>(progress.total)));
    bar_->setValue(static_cast<int>(progress.done));
    const QString count = tr("%1 of %2 fits").arg(progress.done).arg(progress.total);
    if (!computation_.error().isEmpty()) {
        text_->setText(tr("Showing the last study that worked"));
    } else if (computation_.paused()) {
        text_->setText(tr("%1 · paused").arg(count));
    } else {
        text_->setText(progress.done == progress.total
                           ? tr("%1 fits, all done").arg(progress.total)
                           : tr("%1 · about %2 left").arg(count, duration(progress.seconds_left)));
    }
}

}  // namespace descent
