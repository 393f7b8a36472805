import { replace, type Mapped } from './mapped.js';

/**
 * The fixed phrases of the C library, bash, Windows and its compiler, so that one signature serves every language.
 * Each is the system's own translation.
 */
const PHRASES: Record<string, string[]> = {
  'Segmentation fault': [
    '段错误',
    '程式記憶體區段錯誤',
    '세그멘테이션 오류',
    'Ошибка сегментирования',
    'Speicherzugriffsfehler',
    'Erreur de segmentation',
    'Violación de segmento',
    'Errore di segmentazione',
    'Falha de segmentação',
    'Naruszenie ochrony pamięci',
    'Parçalama arızası',
    'Segmentatiefout',
  ],
  'core dumped': [
    '核心已转储',
    '核心已傾印',
    'コアダンプ',
    '코어 덤프됨',
    'образ памяти сброшен на диск',
    'Speicherabzug geschrieben',
    'core dump creato',
    'imagem do núcleo gravada',
    'zrzut pamięci',
  ],
  Killed: [
    '已杀死',
    '強制結束',
    '強制終了',
    '죽었음',
    'Убито',
    'Getötet',
    'Processus arrêté',
    'Ucciso',
    'Morto',
    'Unicestwiony',
    'Süreç durduruldu',
  ],
  Aborted: ['已放弃', '중지됨', 'Аварийный останов'],
  'Bus error': [
    '总线错误',
    '匯流排錯誤',
    'バスエラー',
    '버스 오류',
    'Ошибка шины',
    'Bus-Zugriffsfehler',
    'Erreur du bus',
    'Error del bus',
    'Errore di bus',
    'Erro no barramento',
  ],
  'Illegal instruction': [
    '非法指令',
    '無效指令',
    '명령어가 잘못됨',
    'Недопустимая инструкция',
    'Ungültiger Maschinenbefehl',
    'Instruction non permise',
    'Instrucción ilegal',
    'Istruzione non consentita',
    'Instrução ilegal',
  ],
  'Floating point exception': [
    '浮点数例外',
    '浮點數例外',
    '浮動小数点例外',
    '부동 소수점 예외',
    'Gleitkomma-Ausnahme',
    'Exception en point flottant',
    'Excepción de coma flotante',
    'Exceção de ponto flutuante',
  ],
  'command not found': [
    '未找到命令',
    '指令找不到',
    'コマンドが見つかりません',
    '명령어를 찾을 수 없음',
    'команда не найдена',
    'Kommando nicht gefunden',
    'commande introuvable',
    'orden no encontrada',
    'comando non trovato',
    'comando não encontrado',
  ],
  'No such file or directory': [
    '没有那个文件或目录',
    '沒有此一檔案或目錄',
    'そのようなファイルやディレクトリはありません',
    '그런 파일이나 디렉터리가 없습니다',
    'Нет такого файла или каталога',
    'Datei oder Verzeichnis nicht gefunden',
    'Aucun fichier ou dossier de ce type',
    'No existe el fichero o el directorio',
    'File o directory non esistente',
    'Arquivo ou diretório inexistente',
  ],
  'No space left on device': [
    '设备上没有空间',
    '裝置上已無多餘空間',
    'デバイスに空き領域がありません',
    'Auf dem Gerät ist kein Speicherplatz mehr verfügbar',
    'Aucun espace disponible sur le périphérique',
    'No queda espacio en el dispositivo',
  ],
  'The paging file is too small for this operation to complete': ['页面文件太小,无法完成操作'],
  'The specified module could not be found': ['找不到指定的模块'],
  'The specified procedure could not be found': ['找不到指定的程序'],
  'The system cannot find the file specified': ['系统找不到指定的文件'],
  'is not recognized as an internal or external command': ['不是内部或外部命令'],
  'Cannot open include file': ['无法打开包括文件'],
  'unresolved external symbol': ['无法解析的外部符号'],
};

const ENGLISH = new Map(Object.entries(PHRASES).flatMap(([english, others]) => others.map((it) => [it, english])));

/** A phrase stands by itself. Within a sentence it is the reporter's own, or a piece of another word. */
const PHRASE = new RegExp(String.raw`(?<!\p{L})(?:${[...ENGLISH.keys()].join('|')})(?!\p{L})`, 'gu');

/** Puts a localised system's messages back into English. Full-width punctuation must be plain by now. */
export const inEnglish = (source: Mapped): Mapped => replace(source, PHRASE, (phrase) => ENGLISH.get(phrase)!);
