#include "ui/controls/random_samples_button.hpp"

#include "core/study/placed_samples.hpp"
#include "ui/controls/fields.hpp"

namespace descent {

QToolButton* randomSamplesButton(Document& document, const QString& objectName) {
    const auto goBack = [&document] {
        document.edit(QObject::tr("use random samples"),
                      [&](Study& study) { use_random_samples(study, document.curve()); });
    };
    QToolButton* button = smallButton(
        objectName, QObject::tr("Back to random"),
        QObject::tr("Discards the samples that you placed by hand, and draws random samples again."), goBack);
    const auto follow = [button, &document] {
        button->setHidden(own_sample_count(document.study(), document.curve()) == 0);
    };
    QObject::connect(&document, &Document::changed, button, follow);
    QMetaObject::invokeMethod(button, follow, Qt::QueuedConnection);  // Without a parent, it would show as a window.
    button->hide();
    return button;
}

}  // namespace descent
