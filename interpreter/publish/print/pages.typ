// The whole PDF. The cards come first, so that their backs always fall on even pages.

#import "booklet.typ": booklet
#import "lettering.typ": lettered
#import "sheets.typ": sheets

#let job = json("job.json")

#set document(title: job.title, keywords: job.mark, date: none)
#set page(paper: job.paper)
#show: lettered

#if job.faces != () { sheets(job) }
#if job.booklet != none { booklet(job.title, job.booklet) }
