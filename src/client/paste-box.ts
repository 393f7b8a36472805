import { readInPlace } from './answer/reader.js';
import { announce } from './answer/verdict.js';
import { answerView } from './answer/view.js';
import { Diagnoser, isLarge } from './diagnosis/diagnoser.js';
import type { Diagnosis } from './diagnosis/protocol.js';
import { find, h, inline, messageOf } from './dom.js';
import { keepOffline } from './offline/register.js';
import { fileSize } from './text.js';

const TYPING_PAUSE_MS = 150;
/** Most people paste at once, and their answer should not share the line with the offline copy. */
const OFFLINE_DELAY_MS = 2000;

/** The home page's box. A file, or a paste too large for a text field, is read without touching the field's text. */
export class PasteBox extends HTMLElement {
  #field = find<HTMLTextAreaElement>(this, 'textarea');
  #picker = find<HTMLInputElement>(this, 'input[type="file"]');
  #clear = find(this, '[data-clear]');
  #source = find(this, '[data-source]');
  #progress = find<HTMLProgressElement>(this, 'progress');
  #status = find(this, '[role="status"]');
  #answer = find(this, '[data-answer]');
  #examples = [...this.querySelectorAll<HTMLElement>('[data-example]')];
  #promise = this.#source.textContent;
  #diagnoser = new Diagnoser();
  #timer?: ReturnType<typeof setTimeout>;

  connectedCallback(): void {
    this.#field.addEventListener('input', (event) => {
      clearTimeout(this.#timer);
      const pasted = event instanceof InputEvent && event.inputType === 'insertFromPaste';
      this.#timer = setTimeout(() => this.#readField(), pasted ? 0 : TYPING_PAUSE_MS);
    });
    this.#field.addEventListener('paste', (event) => this.#onPaste(event));
    find(this, '[data-choose]').addEventListener('click', () => this.#picker.click());
    this.#picker.addEventListener('change', () => {
      this.#readFile(this.#picker.files?.[0]);
      this.#picker.value = '';
    });
    this.#clear.addEventListener('click', () => {
      if (!this.hasAttribute('data-file')) this.#field.value = '';
      this.#readField();
      this.#field.focus();
    });
    for (const example of this.#examples) {
      example.addEventListener('click', () => this.take(example.dataset.example ?? ''));
    }
    this.#acceptDrops();
    readInPlace();

    // The first job loads the engine, so that the first paste need not wait and the offline copy finds it cached.
    void this.#diagnoser
      .diagnose('')
      .catch(() => undefined)
      .then(() => setTimeout(keepOffline, OFFLINE_DELAY_MS));
    if (this.#field.value) this.#readField();
  }

  /** Diagnoses text from elsewhere on the page, as if it had been pasted here. */
  take(text: string): void {
    if (isLarge(text)) return void this.#run(text, `A pasted log of ${fileSize(text.length)}`);
    this.#field.value = text;
    this.#readField();
  }

  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const file = event.clipboardData?.files[0];
    if (isLarge(text)) this.take(text);
    else if (file && !text) this.#readFile(file);
    else return;
    event.preventDefault();
  }

  #acceptDrops(): void {
    const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');
    document.addEventListener('dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.toggleAttribute('data-dropping', true);
    });
    document.addEventListener('dragleave', () => this.removeAttribute('data-dropping'));
    document.addEventListener('drop', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.removeAttribute('data-dropping');
      const files = event.dataTransfer?.files;
      this.#readFile(files?.[0], files?.length);
    });
  }

  #readField(): void {
    void this.#run(this.#field.value);
  }

  #readFile(file?: File, given = 1): void {
    if (file)
      void this.#run(file, `${file.name} (${fileSize(file.size)}${given > 1 ? `, the first of ${given} files` : ''})`);
  }

  /** `name` describes an input that is not the text in the field. */
  async #run(input: string | File, name?: string): Promise<void> {
    clearTimeout(this.#timer);
    const empty = typeof input === 'string' && !/\S/.test(input);
    this.toggleAttribute('data-file', !!name);
    this.toggleAttribute('data-filled', !empty);
    // One click on an example would overwrite the user's own text.
    find(this, '.examples').hidden = !empty && !this.#examples.some(({ dataset }) => dataset.example === input);
    this.#source.textContent = name ? `${name}, read in your browser.` : this.#promise;
    this.#clear.textContent = name ? 'Close it' : 'Clear';
    this.#clear.hidden = empty;
    this.#progress.hidden = !isLarge(input);
    this.#progress.removeAttribute('value');
    if (empty) {
      this.#diagnoser.cancel();
      return this.#show('');
    }
    if (isLarge(input)) this.#show('Reading the log…');
    try {
      const show = (diagnosis: Diagnosis): void => this.#show(announce(diagnosis.answer), answerView(diagnosis));
      const onProgress = (fraction: number): number => (this.#progress.value = fraction);
      const diagnosis = await this.#diagnoser.diagnose(input, { onProgress, onUpdate: show });
      if (!diagnosis) return;
      show(diagnosis);
    } catch (error) {
      const reason = h(
        'p',
        { class: 'notice', role: 'alert' },
        name && h('b', {}, `${name}: `),
        inline(messageOf(error)),
      );
      this.#source.textContent = this.#promise;
      this.#show('', reason);
    }
    this.#progress.hidden = true;
  }

  #show(status: string, ...content: HTMLElement[]): void {
    if (this.#status.textContent !== status) this.#status.textContent = status;
    this.#answer.replaceChildren(...content);
  }
}

customElements.define('paste-box', PasteBox);
