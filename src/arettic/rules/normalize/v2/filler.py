"""Text that fills a field of a company's record without saying anything about the company."""

import re

from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2.companies import brand_of
from arettic.rules.normalize.v2.name_lists import word_set

_EMPTY_WORDS = word_set("""
    0 00 a about al all altro an and andere any applicable at autre autres available based be bei
    benvenuti bienvenido bienvenidos bienvenue business businesses called categorized category
    classified com coming company currently de default description details determined divers diverse
    domain dont earth empty entity firm for found from general generic global have here home
    homepage http https in inc index industries industry info international is its known learn
    listed llc located ltd misc miscellaneous missing moment more n na named no none not null of
    official on online operates operating org organisation organization other others otra otras otro
    otros our outro outros overig overview page pending placeholder please profile provided sector
    see site sonstige sonstiges soon specified startseite summary sur tba tbc tbd test that the
    there this time to unassigned unavailable uncategorised uncategorized unclassified under
    undisclosed unknown unspecified various visit we web webpage website welcome willkommen with
    world worldwide www xx yet zz
""")
# The same in other languages: other, unknown, no description, no data, official site, welcome.
_EMPTY_ABROAD = frozenset(
    words("""
    keine kein angabe angaben beschreibung daten informationen verfügbar vorhanden unbekannt nicht
    offizielle webseite auf allgemein unternehmen ist ein eine
    aucune aucun pas non disponible renseigné renseignée inconnu inconnue précisé données officiel d
    sin descripción información datos hay desconocido especificado sitio oficial varios
    empresa una es
    sem descrição informação informações dados não disponível informado desconhecido bem vindo ao
    nessuna nessun descrizione disponibile sconosciuto specificato altri altre varie sito ufficiale
    geen beschrijving omschrijving beschikbaar onbekend niet overige anders welkom bij
    ingen beskrivning beskrivelse okänd ukendt ukjent övrigt övriga andet annet ei kuvausta muu muut
    brak opisu danych informacji inne inna pozostałe nieznana nieznany strona główna
    bez popisu není k dispozici neuvedeno ostatní jiné nincs leírás adat egyéb fără descriere altele
    açıklama bilgi yok bulunamadı diğer bilinmiyor belirtilmemiş
    tidak ada tersedia deskripsi diketahui lainnya lain không có mô tả thông tin khác
    нет данных описания описание информации отсутствует не указано указана неизвестно другое прочее
    прочие другие официальный сайт главная немає даних опису інше
    άλλο άλλα χωρίς περιγραφή לא אין תיאור מידע אחר ידוע لا يوجد وصف معلومات غير متوفر محدد أخرى آخر
    अन्य कोई विवरण जानकारी उपलब्ध नहीं
""")
)
# These languages put no spaces between words.
_EMPTY_UNSPACED = re.compile(
    "[暂暫][无無]|[简簡]介|描述|信息|資訊|[数數][据據]|其[他它]|未知|不[详詳明]|未分[类類]|官方[网網]站|官[网網]|[无無]"
    "|[欢歡]迎(?:访问|光[临臨])?|首[页頁]|その他|情報|説明|該当|なし|[はが]?ありません|未設定|の?公式サイト|へようこそ"
    "|정보|설명|없음|없습니다|기타|미분류|공식|홈페이지|อื่น ?ๆ|ไม่มี|ไม่ระบุ|ข้อมูล|คำอธิบาย"
)
# These can name an industry, but a description needs more.
_EMPTY_IN_PROSE = word_set("data information offers products provider provides sale services")
_PLACEHOLDER = re.compile(
    r"lorem ipsum|(?:this|the) domain (?:name )?(?:\S+ \S+ )?(?:is|may be|has) "
    r"(?:for sale|parked|expired)|(?:(?:this )?(?:web)?site (?:is )?)?under construction"
    r"|(?:just )?another wordpress site|(?:error )?40[34] (?:page )?(?:not found|forbidden)"
    r"|access denied|just a moment|(?:please |you need to )?enable javascript|buy this domain"
)


def says_something(value: str | None, *, domain: str, name: str | None = None) -> bool:
    """Whether a value has a word that is neither filler nor the company's domain.

    Give the company's `name` with a description, which says nothing by repeating it.
    """
    found = words(_EMPTY_UNSPACED.sub(" ", value or ""))
    if _PLACEHOLDER.match(" ".join(found)):
        return False
    echoes = {*words(domain), brand_of(domain)}
    if name is not None:
        echoes |= {*words(name), *_EMPTY_IN_PROSE}
    return bool(set(found) - echoes - _EMPTY_WORDS - _EMPTY_ABROAD)
